package dev.repomem.exchange;

import java.util.ArrayList;
import java.util.List;

/** What the readers have found so far, and what they have left. */
final class Harvest {
    private final List<Note> notes = new ArrayList<>();
    private final List<Skip> skips = new ArrayList<>();

    List<Note> notes() {
        return notes;
    }

    List<Skip> skips() {
        return skips;
    }

    int size() {
        return notes.size() + skips.size();
    }

    void add(Note note) {
        notes.add(note);
    }

    void skip(String place, String why) {
        skips.add(new Skip(place, why));
    }

    /** Takes line 0 for the whole file. */
    void skip(Source source, int line, String why) {
        skip(source.shown() + (line > 0 ? ":" + line : ""), why);
    }
}
