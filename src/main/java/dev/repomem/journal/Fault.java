package dev.repomem.journal;

import dev.repomem.system.OneLine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * An error that a session met.
 *
 * @param line its message, as one harmless line
 * @param words its {@link Wording}; two errors with the same are the same error
 * @param names those of the words that the message puts in quotes
 */
record Fault(String line, List<String> words, List<String> names) {
    private static final int LONGEST_LINE = 300;
    private static final int LINES_READ = 60;
    private static final int TELLING_LENGTH = 8;
    private static final List<String> SIGNS = List.of("error", "exception", "fatal", "panic", "fail", "err!");

    /** Picks the message from an error as it was recorded: a line, or a command with some of its output. */
    static Optional<Fault> in(String recorded) {
        Fault first = null;
        String[] lines = recorded.split("\n", LINES_READ);
        for (String raw : lines) {
            String line = OneLine.of(raw, LONGEST_LINE);
            boolean isFrame = line.startsWith("$ ") || line.startsWith("at ") || line.startsWith("File \"");
            List<String> words = isFrame ? List.of() : Wording.of(line);
            if (words.isEmpty()) {
                continue;
            }
            Fault fault = new Fault(line, words, namesIn(line));
            if (hasSign(line) && !line.startsWith("raise ") && !line.startsWith("throw ")) {
                return Optional.of(fault);
            }
            first = first == null ? fault : first;
        }
        return Optional.ofNullable(first);
    }

    String key() {
        return String.join(" ", words);
    }

    /** Tells whether a text with these {@link Wording#marks} has most of the message, and all the names in it. */
    boolean isQuotedIn(int[] marks) {
        for (String name : names) {
            if (Arrays.binarySearch(marks, name.hashCode()) < 0) {
                return false;
            }
        }
        int pairs = words.size() - 1;
        if (pairs == 0) {
            String word = words.get(0);
            return word.length() >= TELLING_LENGTH && Arrays.binarySearch(marks, word.hashCode()) >= 0;
        }
        int mayLack = pairs * 2 / 5;
        for (int i = 0; i < pairs && mayLack >= 0; i++) {
            mayLack -= Arrays.binarySearch(marks, Wording.pair(words.get(i), words.get(i + 1))) < 0 ? 1 : 0;
        }
        return mayLack >= 0;
    }

    private static boolean hasSign(String line) {
        String lower = line.toLowerCase(Locale.ROOT);
        for (String sign : SIGNS) {
            if (lower.contains(sign)) {
                return true;
            }
        }
        return false;
    }

    private static List<String> namesIn(String line) {
        List<String> names = new ArrayList<>();
        for (String token : line.split(" ", -1)) {
            if (!token.isEmpty() && "'\"`‘“".indexOf(token.charAt(0)) >= 0) {
                names.addAll(Wording.of(token));
            }
        }
        return names;
    }
}
