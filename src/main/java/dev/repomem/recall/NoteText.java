package dev.repomem.recall;

import static dev.repomem.recall.Budget.bytes;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/**
 * Notes under a heading, within a budget of UTF-8 bytes. Each line of a body starts with a bar, so that none can pass
 * for a pointer or for our own words.
 *
 * @param shown the notes that the text names, in whole or in part
 */
record NoteText(String text, List<Note> shown) {
    private static final String BAR = "\n  | ";
    private static final String CUT = "…\n  (memory_get has the rest)";
    private static final int COUNT_BYTES = 12;

    /**
     * Names as many notes as fit, then shares the room that is left among their bodies.
     *
     * @param unlisted how many more there are, beyond the notes given
     * @param howToGetMore follows the count of all that were left out
     */
    static NoteText of(String heading, List<Note> notes, int unlisted, String howToGetMore, int budget) {
        int room = budget - bytes(heading) - bytes(howToGetMore) - COUNT_BYTES - " more: ".length();
        int count = 0;
        for (; count < notes.size() && leastBytes(notes.get(count)) <= room; count++) {
            room -= leastBytes(notes.get(count));
        }
        StringBuilder text = new StringBuilder(heading);
        if (count == 0) {
            text.append('\n').append(cut(notes.get(count++).pointer(), room - bytes(CUT) - 1) + CUT);
        } else {
            int[] shares = shares(notes.subList(0, count), room);
            for (int i = 0; i < count; i++) {
                String body = quoted(notes.get(i));
                text.append('\n')
                        .append(notes.get(i).pointer())
                        .append(bytes(body) <= shares[i] + bytes(CUT) ? body : cut(body, shares[i]) + CUT);
            }
        }
        int more = notes.size() - count + unlisted;
        return new NoteText(text + (more == 0 ? "" : "\n" + more + " more: " + howToGetMore), notes.subList(0, count));
    }

    /** Gives each body an equal share, and what the short ones leave over to the first that need it. */
    private static int[] shares(List<Note> notes, int room) {
        int[] needs = new int[notes.size()];
        int[] shares = new int[notes.size()];
        int left = room;
        for (int i = 0; i < shares.length; i++) {
            needs[i] = Math.max(0, bytes(quoted(notes.get(i))) - bytes(CUT));
            shares[i] = Math.min(needs[i], room / shares.length);
            left -= shares[i];
        }
        for (int i = 0; i < shares.length; i++) {
            int extra = Math.min(left, needs[i] - shares[i]);
            shares[i] += extra;
            left -= extra;
        }
        return shares;
    }

    private static int leastBytes(Note note) {
        return 1 + bytes(note.pointer()) + (note.body().isEmpty() ? 0 : bytes(CUT));
    }

    private static String quoted(Note note) {
        return note.body().isEmpty() ? "" : BAR + note.body().replace("\n", BAR);
    }

    /** Cuts after a word if one ends near enough, and never inside a character or a bar. */
    private static String cut(String text, int room) {
        byte[] utf8 = text.getBytes(UTF_8);
        int end = Math.max(0, Math.min(room, utf8.length));
        while (end > 0 && end < utf8.length && (utf8[end] & 0xC0) == 0x80) {
            end--;
        }
        String start = new String(utf8, 0, end, UTF_8);
        int space = start.lastIndexOf(' ');
        String words = space >= 0 && space > start.length() - 30 ? start.substring(0, space) : start;
        int line = words.lastIndexOf('\n');
        return line >= 0 && words.length() - line <= BAR.length() ? words.substring(0, line) : words;
    }
}
