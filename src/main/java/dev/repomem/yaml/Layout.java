package dev.repomem.yaml;

import dev.repomem.yaml.Syntax.Form;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Finds what the parser passes over in a document's text: lines, comments and punctuation. */
final class Layout {
    private final String text;
    private final BitSet scalars = new BitSet();
    private final BitSet comments = new BitSet();

    /** The text ends in a line feed. */
    Layout(String text, Syntax root) {
        this.text = text;
        markScalars(root);
        for (int at = text.indexOf('#'); at >= 0; at = text.indexOf('#', at + 1)) {
            if (!scalars.get(at) && !comments.get(at)) {
                comments.set(at, lineEnd(at));
            }
        }
    }

    private void markScalars(Syntax value) {
        if (value.isScalar()) {
            int start = value.form() == Form.BLOCK ? lineEnd(value.start()) : value.start();
            scalars.set(Math.min(start, value.end()), value.end());
        }
        value.children().forEach(this::markScalars);
    }

    String text() {
        return text;
    }

    int lineStart(int at) {
        return text.lastIndexOf('\n', at - 1) + 1;
    }

    /** Returns the offset of the line feed that ends this line. */
    int lineEnd(int at) {
        int end = text.indexOf('\n', at);
        return end < 0 ? text.length() - 1 : end;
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
        return text.substring(lineStart(at), at).isBlank();
    }

    /** Returns the offset of the first such punctuation mark in a range, or -1. */
    int find(char mark, int from, int to) {
        for (int at = from; at < to; at++) {
            if (text.charAt(at) == mark && !comments.get(at) && !scalars.get(at)) {
                return at;
            }
        }
        return -1;
    }

    List<String> comments(int from, int to) {
        List<String> found = new ArrayList<>();
        for (int at = comments.nextSetBit(from); at >= 0 && at < to; at = comments.nextSetBit(lineEnd(at))) {
            found.add(text.substring(at, lineEnd(at)));
        }
        return found;
    }

    /** Returns the comment on the rest of this line, with the spaces before it, or else the empty string. */
    String trailingComment(int from) {
        int at = comments.nextSetBit(from);
        if (at < 0 || at > lineEnd(from)) {
            return "";
        }
        int start = at;
        while (start > from && (text.charAt(start - 1) == ' ' || text.charAt(start - 1) == '\t')) {
            start--;
        }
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
