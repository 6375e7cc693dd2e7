package dev.repomem.exchange;

import java.util.Locale;

/** Small jobs on headings and file names. */
final class Titles {
    private Titles() {}

    /** Takes any of these characters off both ends. */
    static String trim(String text, String characters) {
        int start = 0;
        int end = text.length();
        while (start < end && characters.indexOf(text.charAt(start)) >= 0) {
            start++;
        }
        while (end > start && characters.indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return text.substring(start, end);
    }

    /** Returns a title's words in lower case, without emoji, numbers or punctuation, for comparing it. */
    static String words(String title) {
        return title.substring(0, Math.min(title.length(), 200))
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\P{L}+", " ")
                .strip();
    }

    /** Turns {@code techContext} or {@code tech_context} into "Tech context". */
    static String ofName(String name) {
        String words =
                name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[-_]+", " ").strip().toLowerCase(Locale.ROOT);
        return words.isEmpty() ? name : words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }
}
