package dev.repomem.yaml;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Writes YAML that reads well in a diff: lines are never wrapped, and text of several lines is a literal block.
 *
 * <p>Values are strings, booleans, doubles, instants, and lists and maps of these.
 */
public final class YamlWriter {
    static final int INDENT = 2;

    /** YAML looks 1,024 characters ahead for a key's colon. */
    private static final int LONGEST_BARE_KEY = 1000;

    private final Schema schema;

    public YamlWriter(Schema schema) {
        this.schema = schema;
    }

    public String write(Map<String, Object> fields) {
        return members(fields, 0) + "\n";
    }

    /** Spells a key and its value, for a place at {@code column}. Like all the parts below, it has no last line end. */
    String field(String key, Object value, int column) {
        String spelled = Scalars.inBlock(key);
        String head = spelled.length() > LONGEST_BARE_KEY ? "? " + spelled + newLine(column) : spelled;
        return head + ":" + afterColon(key, value, column);
    }

    String afterColon(String key, Object value, int column) {
        if (value instanceof List<?> && schema.isOneLineList(key)) {
            return " " + flow(value, false);
        }
        return hasMembers(value)
                ? newLine(column + INDENT) + members(value, column + INDENT)
                : afterDash(value, column);
    }

    String afterDash(Object value, int column) {
        if (hasMembers(value)) {
            return " " + members(value, column + INDENT);
        }
        if (!(value instanceof String text)) {
            return " " + flow(value, false);
        }
        if (text.indexOf('\n') < 0) {
            return " " + Scalars.inBlock(text);
        }
        return " "
                + (Scalars.canBeLiteral(text)
                        ? Scalars.literal(text, column, INDENT)
                        : Scalars.quotedLines(text, column + INDENT));
    }

    /** Spells a value on one line, for use inside brackets. With {@code json}, all text is in double quotes. */
    static String flow(Object value, boolean json) {
        if (value instanceof Map<?, ?> map) {
            StringJoiner out = new StringJoiner(", ", "{", "}");
            map.forEach((key, member) -> out.add(flow(key, json) + ": " + flow(member, json)));
            return out.toString();
        }
        if (value instanceof List<?> list) {
            StringJoiner out = new StringJoiner(", ", "[", "]");
            list.forEach(item -> out.add(flow(item, json)));
            return out.toString();
        }
        if (value instanceof Double number) {
            return BigDecimal.valueOf(number).toPlainString();
        }
        if (value instanceof Boolean || (value instanceof Instant && !json)) {
            return value.toString();
        }
        return json ? Scalars.json(value.toString()) : Scalars.inFlow(value.toString());
    }

    static boolean hasMembers(Object value) {
        return (value instanceof Map<?, ?> map && !map.isEmpty())
                || (value instanceof Collection<?> items && !items.isEmpty());
    }

    static String newLine(int column) {
        return "\n" + " ".repeat(column);
    }

    private String members(Object collection, int column) {
        StringJoiner out = new StringJoiner(newLine(column));
        if (collection instanceof Map<?, ?> map) {
            map.forEach((key, value) -> out.add(field(key.toString(), value, column)));
        } else {
            ((List<?>) collection).forEach(item -> out.add("-" + afterDash(item, column)));
        }
        return out.toString();
    }
}
