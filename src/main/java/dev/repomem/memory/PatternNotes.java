package dev.repomem.memory;

import dev.repomem.entry.Anchor;
import dev.repomem.entry.Entry;
import dev.repomem.secrets.Masks;
import dev.repomem.system.OneLine;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Warns of patterns that are unlikely ever to match, since their author would go on believing in them. */
final class PatternNotes {
    private static final Pattern COMPOUND = Pattern.compile(" \\| | \\|\\| |&&");
    private static final Pattern REGULAR = Pattern.compile("^\\^|\\.[*+]\\$$|\\\\[sbw]");
    private static final int MOST_NOTES = 3;

    private PatternNotes() {}

    /** The notes quote patterns, so they come from the masked entry. Masking scans it all, and most entries need none. */
    static List<String> of(Entry entry) {
        return notesOn(entry).isEmpty() ? List.of() : notesOn(Masks.hide(entry));
    }

    private static List<String> notesOn(Entry entry) {
        List<String> notes = new ArrayList<>();
        for (String pattern : entry.onCommands()) {
            if (COMPOUND.matcher(pattern).find()) {
                notes.add(note(pattern, "on_commands sees each command of a pipe or chain alone. Name one of them"));
            } else if (REGULAR.matcher(pattern).find()) {
                notes.add(note(pattern, "on_commands takes no regular expression. Use * for any text"));
            }
        }
        for (String pattern : entry.onPaths()) {
            if (pattern.contains("{") || pattern.startsWith("~")) {
                notes.add(note(pattern, "on_paths is read as a .gitignore in the repository's root, without {a,b}"));
            }
        }
        for (Anchor anchor : entry.files()) {
            if (anchor.path().contains("*")) {
                notes.add(note(anchor.path(), "files takes no patterns. Name the files or their folder"));
            }
        }
        return notes.subList(0, Math.min(notes.size(), MOST_NOTES));
    }

    private static String note(String pattern, String why) {
        return "'" + OneLine.of(pattern, 80) + "' may never match: " + why + ".";
    }
}
