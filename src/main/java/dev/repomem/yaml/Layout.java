package dev.repomem.yaml;

import dev.repomem.yaml.Syntax.Form;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Finds what the parser passes over in a document's text: lines, comments and punctuation. */
final class Layout {
    private final String text;
    private final int[] lineEnds;
    private final NavigableMap<Integer, String> comments = new TreeMap<>();

    /** The characters of scalars and comments, which are never punctuation. */
    private final BitSet words = new BitSet();

    /** The text ends in a line feed. */
    Layout(String text, Syntax root) {
        this.text = text;
        this.lineEnds = IntStream.range(0, text.length())
                .filter(at -> text.charAt(at) == '\n')
                .toArray();
        markScalars(root);
        for (int at = text.indexOf('#'); at >= 0; at = text.indexOf('#', at + 1)) {
            if (!words.get(at)) {
                words.set(at, lineEnd(at));
                comments.put(at, text.substring(at, lineEnd(at)));
            }
        }
    }

    private void markScalars(Syntax value) {
        if (value.isScalar()) {
            int start = value.form() == Form.BLOCK ? lineEnd(value.start()) : value.start();
            words.set(Math.min(start, value.end()), value.end());
        }
        value.children().forEach(this::markScalars);
    }

    String text() {
        return text;
    }

    int lineStart(int at) {
        int line = lineOf(at);
        return line == 0 ? 0 : lineEnds[line - 1] + 1;
    }

    /** Returns the offset of the line feed that ends this line. */
    int lineEnd(int at) {
        return lineEnds[lineOf(at)];
    }

    private int lineOf(int at) {
        int found = Arrays.binarySearch(lineEnds, at);
        return Math.min(found < 0 ? -found - 1 : found, lineEnds.length - 1);
    }

    int column(int at) {
        return at - lineStart(at);
    }

    int skipSpaces(int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) == ' ') {
            at++;
        }
        return at;
    }

    boolean startsLine(int at) {
        int start = skipBlanksBefore(at);
        return start == 0 || text.charAt(start - 1) == '\n';
    }

    private int skipBlanksBefore(int from) {
        int at = from;
        while (at > 0 && (text.charAt(at - 1) == ' ' || text.charAt(at - 1) == '\t')) {
            at--;
        }
        return at;
    }

    /** Returns the offset of the first such punctuation mark in a range, or -1. */
    int find(char mark, int from, int to) {
        for (int at = from; at < to; at++) {
            if (text.charAt(at) == mark && !words.get(at)) {
                return at;
            }
        }
        return -1;
    }

    List<String> comments(int from, int to) {
        return from < to ? List.copyOf(comments.subMap(from, to).values()) : List.of();
    }

    /** Returns the comment on the rest of this line, with the spaces before it, or else the empty string. */
    String trailingComment(int from) {
        Integer at = comments.ceilingKey(from);
        if (at == null || at > lineEnd(from)) {
            return "";
        }
        int start = Math.max(from, skipBlanksBefore(at));
        return (start == at ? " " : "") + text.substring(start, lineEnd(at));
    }

    /** Returns the end of a value's last line, leaving out blank lines that are no part of it. */
    int lastLineEnd(Syntax value) {
        if (!value.isFlow() && !value.children().isEmpty()) {
            return lastLineEnd(value.children().get(value.children().size() - 1));
        }
        if (value.form() != Form.BLOCK) {
            return lineEnd(value.end());
        }
        int end = value.end() - 1;
        if (!value.text().endsWith("\n\n") && !value.text().equals("\n")) {
            int indent = indentOf(value);
            while (column(end) <= indent && skipSpaces(lineStart(end)) == end) {
                end = lineStart(end) - 1;
            }
        }
        return end;
    }

    /** Returns how far a block's text is indented; 0 if it has none. */
    int indentOf(Syntax block) {
        int inValue = firstTextColumn(block.text(), 0);
        return inValue < 0 ? 0 : firstTextColumn(text, lineEnd(block.start())) - inValue;
    }

    private static int firstTextColumn(String lines, int from) {
        int column = 0;
        for (int at = from; at < lines.length(); at++) {
            char c = lines.charAt(at);
            if (c != ' ' && c != '\n') {
                return column;
            }
            column = c == ' ' ? column + 1 : 0;
        }
        return -1;
    }
}
