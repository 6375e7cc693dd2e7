package dev.repomem.yaml;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** Spells a string so that YAML 1.1 and 1.2 parsers both read that very string. */
final class Scalars {
    /** Errs on the side of quoting: the parsers disagree on what is a boolean, a number or a date. */
    private static final Pattern TYPED = Pattern.compile(
            "y|n|yes|no|on|off|true|false|null|\\.inf|\\.nan|e[-+]?[0-9]+|[0-9._][-+0-9a-fotxz_.,: ]*",
            Pattern.CASE_INSENSITIVE);

    private Scalars() {}

    /** Spells text on one line, outside brackets. */
    static String inBlock(String text) {
        return canBePlain(text) ? text : quoted(text);
    }

    /** Spells text on one line, inside brackets. */
    static String inFlow(String text) {
        return canBePlain(text) && text.chars().noneMatch(c -> ",[]{}:?#".indexOf(c) >= 0) ? text : quoted(text);
    }

    static String quoted(String text) {
        boolean wouldEscape = text.indexOf('"') >= 0 || text.indexOf('\\') >= 0;
        return wouldEscape && text.indexOf('\'') < 0 && isPrintable(text) ? "'" + text + "'" : json(text);
    }

    /** Uses only the escapes that JSON shares with YAML. */
    static String json(String text) {
        return '"' + escaped(text) + '"';
    }

    /** Spells lines that no literal block can hold as one quoted string, still with a line of the file for each. */
    static String quotedLines(String text, int indent) {
        StringBuilder out = new StringBuilder("\"");
        for (int start = 0; start < text.length(); ) {
            int lineFeed = text.indexOf('\n', start);
            int end = lineFeed < 0 ? text.length() : lineFeed + 1;
            if (start > 0) {
                out.append("\\\n").append(" ".repeat(indent)).append(text.charAt(start) == ' ' ? "\\" : "");
            }
            out.append(escaped(text.substring(start, end)));
            start = end;
        }
        return out.append('"').toString();
    }

    static boolean canBeLiteral(String text) {
        return !text.isBlank()
                && text.codePoints().allMatch(c -> c == '\n' || c == '\t' || isPrintable(c))
                // YAML allows this, but the 'yaml' package for Node.js drops the last line.
                && !(startsIndented(text) && endsInLineOfSpaces(text));
    }

    private static boolean startsIndented(String text) {
        int first = 0;
        while (text.charAt(first) == '\n') {
            first++;
        }
        return text.charAt(first) == ' ' || text.charAt(first) == '\t';
    }

    private static boolean endsInLineOfSpaces(String text) {
        int lineFeed = text.indexOf('\n', text.stripTrailing().length());
        return lineFeed >= 0 && text.indexOf(' ', lineFeed) >= 0;
    }

    /** Spells a literal block, without a last line end, indented by {@code step} from its key's column. */
    static String literal(String text, int column, int step) {
        StringBuilder out = new StringBuilder("|");
        if (startsIndented(text)) {
            out.append(step);
        }
        boolean endsLine = text.endsWith("\n");
        out.append(text.endsWith("\n\n") ? "+" : endsLine ? "" : "-");
        String indent = " ".repeat(column + step);
        for (String line : text.substring(0, text.length() - (endsLine ? 1 : 0)).split("\n", -1)) {
            out.append('\n').append(line.isEmpty() ? "" : indent).append(line);
        }
        return out.toString();
    }

    private static boolean canBePlain(String text) {
        if (text.isEmpty()) {
            return false;
        }
        int first = text.codePointAt(0);
        char last = text.charAt(text.length() - 1);
        return (Character.isLetterOrDigit(first) || "._/$(".indexOf(first) >= 0)
                && last != ':'
                && !Character.isSpaceChar(last)
                && !text.startsWith("...")
                && !text.contains(": ")
                && !text.contains(" #")
                && isPrintable(text)
                && !TYPED.matcher(text).matches();
    }

    private static String escaped(String text) {
        StringBuilder out = new StringBuilder();
        text.codePoints().forEach(c -> {
            switch (c) {
                case '"' -> out.append("\\\"");
                case '\\' -> out.append("\\\\");
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default -> {
                    if (isPrintable(c)) {
                        out.appendCodePoint(c);
                    } else {
                        out.append("\\u").append(HexFormat.of().toHexDigits((char) c));
                    }
                }
            }
        });
        return out.toString();
    }

    private static boolean isPrintable(String text) {
        return text.codePoints().allMatch(Scalars::isPrintable);
    }

    /** Leaves out U+2028 and U+2029, which end a line in YAML 1.1, and the byte-order mark. */
    private static boolean isPrintable(int c) {
        return (c >= ' ' && c <= '~')
                || (c >= 0xA0 && c < 0xD800 && c != 0x2028 && c != 0x2029)
                || (c >= 0xE000 && c <= 0xFFFD && c != 0xFEFF)
                || c > 0xFFFF;
    }
}
