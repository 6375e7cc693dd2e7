package dev.repomem.system;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Puts text from anywhere into a Markdown page so that it stays text. On GitHub and GitLab it makes no markup, HTML,
 * link, mention, reference to an issue or emoji.
 */
public final class Markdown {
    private static final String MARKUP = "\\`*_[]|~$";

    /** Forges find these in the rendered text, where an escape is gone. They pass over code. */
    private static final Pattern LINKED =
            Pattern.compile("(?i)@|://|www\\.|(?:mailto|xmpp):|[#!%&~^$]+[\\w\"]|\\bgh-\\d|:[\\w+-]{1,60}:");

    private static final Pattern STARTS_BLOCK = Pattern.compile("^(\\d*+)((?<=\\d)[.)](?= |$)|(?<!\\d)[-+=#/:])");
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private Markdown() {}

    /** Returns one line that is also safe in a table cell. A word that a forge would link is set as code. */
    public static String text(String text) {
        List<String> words = new ArrayList<>();
        for (String word : OneLine.of(text).split(" ", -1)) {
            words.add(LINKED.matcher(word).find() ? code(word) : escaped(word));
        }
        return STARTS_BLOCK.matcher(String.join(" ", words)).replaceFirst("$1\\\\$2");
    }

    /** Returns one line of code that is also safe in a table cell, or nothing for no text. */
    public static String code(String text) {
        String line = OneLine.of(text);
        if (line.isEmpty()) {
            return "";
        }
        // An escaped bar keeps its backslash in a code span outside a table, and a bare one ends a cell inside.
        return Arrays.stream(line.split("\\|", -1)).map(Markdown::span).collect(Collectors.joining("\\|"));
    }

    /** Returns a fenced block that its text cannot close, without a final line break. Hidden characters are spelt out. */
    public static String block(String language, String text) {
        String fence = "`".repeat(Math.max(3, longestBackticks(text) + 1));
        String body = text.lines().map(line -> Visible.of(line) + "\n").collect(Collectors.joining());
        return fence + language.replaceAll("[^\\w+-]", "") + "\n" + body + fence;
    }

    private static String span(String line) {
        if (line.isBlank()) {
            return line;
        }
        String ticks = "`".repeat(longestBackticks(line) + 1);
        String pad = line.startsWith("`") || line.endsWith("`") || line.endsWith("\\") ? " " : "";
        return ticks + pad + line + pad + ticks;
    }

    private static String escaped(String word) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < word.length(); i++) {
            char c = word.charAt(i);
            switch (c) {
                case '<' -> escaped.append("&lt;");
                case '>' -> escaped.append("&gt;");
                case '&' -> escaped.append("&amp;");
                default -> escaped.append(MARKUP.indexOf(c) >= 0 ? "\\" : "").append(c);
            }
        }
        return escaped.toString();
    }

    private static int longestBackticks(String text) {
        return BACKTICKS
                .matcher(text)
                .results()
                .mapToInt(run -> run.end() - run.start())
                .max()
                .orElse(0);
    }
}
