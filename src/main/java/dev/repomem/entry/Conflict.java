package dev.repomem.entry;

import dev.repomem.yaml.YamlException;
import java.util.Optional;

/**
 * The two versions in a file that git left with conflict markers, in the merge, diff3 or zdiff3 style.
 *
 * @param line the line of the first marker
 */
record Conflict(String ours, String theirs, int line) {
    private static final int MARKER_LENGTH = 7;

    private enum Part {
        SHARED,
        OURS,
        BASE,
        THEIRS
    }

    /** Returns nothing for text without markers, and throws if they do not pair up. */
    static Optional<Conflict> in(String text) throws YamlException {
        if (!text.contains("<<<<<<<") && !text.contains(">>>>>>>") && !text.contains("\n=======")) {
            return Optional.empty();
        }
        StringBuilder ours = new StringBuilder();
        StringBuilder theirs = new StringBuilder();
        Part part = Part.SHARED;
        int firstLine = 0;
        int openLength = 0;
        int number = 0;
        for (String line : text.split("(?<=\n)", -1)) {
            number++;
            int length = markerLength(line);
            // The base of a criss-cross merge holds conflicts of its own, with longer markers.
            if (length == 0 || (part == Part.BASE && length != openLength)) {
                ours.append(part == Part.SHARED || part == Part.OURS ? line : "");
                theirs.append(part == Part.SHARED || part == Part.THEIRS ? line : "");
            } else {
                part = next(part, line.charAt(0), number);
                firstLine = firstLine == 0 ? number : firstLine;
                openLength = length;
            }
        }
        if (part != Part.SHARED) {
            throw unpaired(firstLine);
        }
        return firstLine == 0
                ? Optional.empty()
                : Optional.of(new Conflict(ours.toString(), theirs.toString(), firstLine));
    }

    private static Part next(Part part, char marker, int line) throws YamlException {
        if (marker == '<' && part == Part.SHARED) {
            return Part.OURS;
        } else if (marker == '|' && part == Part.OURS) {
            return Part.BASE;
        } else if (marker == '=' && (part == Part.OURS || part == Part.BASE)) {
            return Part.THEIRS;
        } else if (marker == '>' && part == Part.THEIRS) {
            return Part.SHARED;
        }
        throw unpaired(line);
    }

    /** Returns 0 for a line that is no marker. */
    private static int markerLength(String line) {
        if (line.isEmpty() || "<|=>".indexOf(line.charAt(0)) < 0) {
            return 0;
        }
        int length = 1;
        while (length < line.length() && line.charAt(length) == line.charAt(0)) {
            length++;
        }
        boolean ends = length == line.length() || Character.isWhitespace(line.charAt(length));
        return length >= MARKER_LENGTH && ends ? length : 0;
    }

    private static YamlException unpaired(int line) {
        return new YamlException(
                line, "the file has git conflict markers that do not pair up; finish the merge by hand");
    }
}
