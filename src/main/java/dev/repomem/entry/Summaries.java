package dev.repomem.entry;

import dev.repomem.system.OneLine;

/** Makes the line that stands for an entry whose author gave none. */
public final class Summaries {
    private static final int SHORTEST_SENTENCE = 30;

    private Summaries() {}

    /** Returns the first paragraph, or as many of its sentences as fit a pointer. */
    public static String derive(String content) {
        String line = OneLine.of(firstParagraph(content), Limits.POINTER_SUMMARY_LENGTH);
        int sentenceEnd = line.lastIndexOf(". ");
        return line.endsWith("…") && sentenceEnd >= SHORTEST_SENTENCE ? line.substring(0, sentenceEnd + 1) : line;
    }

    /** Returns what an entry's pointer says of it: a lite fact whole, otherwise its summary. */
    public static String headline(Entry entry) {
        if (isWhole(entry)) {
            return OneLine.of(entry.content());
        }
        String summary = OneLine.of(entry.summary(), Limits.POINTER_SUMMARY_LENGTH);
        return summary.isEmpty() ? derive(entry.content()) : summary;
    }

    /** Tells whether the pointer holds all of the entry. A hand-written lite entry may be too long for that. */
    public static boolean isWhole(Entry entry) {
        String fact = entry.content().strip();
        return entry.layer() == Layer.LITE && fact.codePointCount(0, fact.length()) <= Limits.LITE_LENGTH;
    }

    /** A Markdown heading is a paragraph by itself, and code fences and rules are no text. */
    private static String firstParagraph(String content) {
        StringBuilder paragraph = new StringBuilder();
        for (String raw : content.split("\n", 40)) {
            String line = raw.strip();
            int marks = 0;
            while (line.startsWith("#", marks)) {
                marks++;
            }
            boolean heading = marks > 0 && line.startsWith(" ", marks);
            boolean blank = line.isEmpty() || line.startsWith("```") || line.equals("---");
            if (paragraph.isEmpty() && heading) {
                return line.substring(marks);
            }
            if (!paragraph.isEmpty() && (heading || blank)) {
                break;
            }
            if (!blank) {
                paragraph.append(line).append(' ');
            }
        }
        return paragraph.isEmpty() ? content : paragraph.toString();
    }
}
