package dev.repomem.yaml;

import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Feeds SnakeYAML's scanner from a string whose lines end in LF.
 *
 * <p>The stock reader takes quadratic time on a long line, counts offsets in code points, and attaches the text to its
 * errors. The scanner also follows YAML 1.1 where 1.2 and editors do not. It decides by {@link #peek} and copies by
 * {@link #prefix}, so showing it a stand-in changes how a character is treated and keeps the character.
 */
final class Characters extends StreamReader {
    private static final int[] NO_SNIPPET = {};

    private final String text;
    private final char[] shown;
    private int index;
    private int line;
    private int lineStart;

    Characters(String text) throws YamlException {
        super("");
        this.text = text;
        this.shown = text.toCharArray();
        for (int i = 0; i < shown.length; i++) {
            char c = shown[i];
            if ((c < ' ' || c > '~') && c != '\n') {
                shown[i] = standIn(i);
            }
        }
    }

    private char standIn(int at) throws YamlException {
        char c = shown[at];
        if (c == '\t') {
            return separates(at) ? ' ' : c;
        }
        if (c == '\u0085' || c == '\u2028' || c == '\u2029') {
            return '\u00B7';
        }
        if (Character.isISOControl(c) || c >= '\uFFFE') {
            forward(at);
            throw new YamlException(
                    line + 1, String.format("the character U+%04X is not allowed in YAML; remove it", (int) c));
        }
        return c;
    }

    /** Tells whether a tab is mere white space, as opposed to indentation or the end of an escape. */
    private boolean separates(int tab) {
        if (shown[0] == '{') {
            return true;
        }
        int before = tab - 1;
        while (before >= 0 && text.charAt(before) == ' ') {
            before--;
        }
        return before >= 0 && shown[before] != '\n' && shown[before] != '\t' && shown[tab - 1] != '\\';
    }

    @Override
    public Mark getMark() {
        return new Mark("", index, line, getColumn(), NO_SNIPPET, 0);
    }

    @Override
    public void forward() {
        forward(1);
    }

    @Override
    public void forward(int length) {
        int end = Math.min(index + length, shown.length);
        while (index < end) {
            if (shown[index++] == '\n') {
                line++;
                lineStart = index;
            }
        }
    }

    @Override
    public int peek() {
        return peek(0);
    }

    @Override
    public int peek(int ahead) {
        return index + ahead < shown.length ? shown[index + ahead] : 0;
    }

    @Override
    public String prefix(int length) {
        return text.substring(index, Math.min(index + length, shown.length));
    }

    @Override
    public String prefixForward(int length) {
        String prefix = prefix(length);
        // The scanner never takes a line end this way.
        index += prefix.length();
        return prefix;
    }

    @Override
    public int getColumn() {
        return index - lineStart;
    }

    @Override
    public int getIndex() {
        return index;
    }

    @Override
    public int getLine() {
        return line;
    }
}
