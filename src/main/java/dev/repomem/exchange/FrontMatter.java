package dev.repomem.exchange;

import dev.repomem.yaml.Document;
import dev.repomem.yaml.Node;
import dev.repomem.yaml.YamlException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The keys between a file's opening {@code ---} lines, and the text below them.
 *
 * @param body with a blank line for each line above it, so that line numbers hold
 */
record FrontMatter(Map<String, Object> fields, String body) {
    private static final Pattern KEY = Pattern.compile("[ \\t]*+([\\p{L}_][\\w-]*+):(?:[ \\t]++(.*))?");

    static FrontMatter of(String text) {
        List<String> lines = List.of(text.split("\n", -1));
        int open = 0;
        while (open < lines.size() - 1 && lines.get(open).isBlank()) {
            open++;
        }
        if (lines.get(open).strip().equals("---")) {
            for (int close = open + 1; close < lines.size(); close++) {
                if (lines.get(close).stripTrailing().equals("---")) {
                    Map<String, Object> fields = fieldsOf(lines.subList(open + 1, close));
                    if (fields.isEmpty()) {
                        break;
                    }
                    String below = String.join("\n", lines.subList(close + 1, lines.size()));
                    return new FrontMatter(fields, "\n".repeat(close + 1) + below);
                }
            }
        }
        return new FrontMatter(Map.of(), text);
    }

    private static Map<String, Object> fieldsOf(List<String> lines) {
        String text = String.join("\n", lines);
        if (text.stripLeading().startsWith("{")) {
            return JsonRecords.parse(text).orElse(null) instanceof Map<?, ?> fields ? Values.plain(fields) : Map.of();
        }
        try {
            Document document = Document.parse(text);
            Map<String, Object> fields = new LinkedHashMap<>();
            for (Map.Entry<String, Node> field : document.fields().fields().entrySet()) {
                // To its author, "see issue #12" holds no comment.
                fields.put(
                        field.getKey(),
                        document.seemsCutShort(field.getValue())
                                ? valueOf(lines.get(Math.min(field.getValue().line(), lines.size()) - 1))
                                : field.getValue().plain());
            }
            return fields;
        } catch (YamlException invalid) {
            return byLine(lines);
        }
    }

    /** Reads what was meant as YAML. Returns nothing for prose that happens to stand between two rules. */
    private static Map<String, Object> byLine(List<String> lines) {
        Map<String, StringBuilder> values = new LinkedHashMap<>();
        StringBuilder value = null;
        boolean nested = false;
        for (String line : lines) {
            Matcher key = KEY.matcher(line);
            boolean indented = line.startsWith(" ") || line.startsWith("\t");
            if (key.matches() && (!indented || nested || value == null)) {
                String text = valueOf(line);
                nested = indented || text.isEmpty();
                value = values.computeIfAbsent(key.group(1), name -> new StringBuilder());
                value.append(value.isEmpty() ? "" : " ").append(text.matches("[|>][-+]?") ? "" : text);
            } else if (!line.isBlank()) {
                if (value == null || line.startsWith("##")) {
                    return Map.of();
                }
                boolean item = nested && line.strip().startsWith("- ");
                value.append(value.isEmpty() ? "" : item ? ", " : " ")
                        .append(line.strip().substring(item ? 2 : 0));
            }
        }
        Map<String, Object> fields = new LinkedHashMap<>();
        values.forEach((key, text) -> fields.put(key, alone(key, text.toString())));
        return fields;
    }

    /** One faulty line does not spoil the others, whose quotes, lists and comments still mean what they do in YAML. */
    private static Object alone(String key, String text) {
        try {
            Document line = Document.parse(key + ": " + text);
            Node value = line.fields().fields().get(key);
            boolean prose = key.equals("description") && !(value instanceof Node.Text);
            return value == null || prose || line.seemsCutShort(value) ? unquoted(text) : value.plain();
        } catch (YamlException invalid) {
            return unquoted(text);
        }
    }

    private static String valueOf(String line) {
        return line.substring(line.indexOf(':') + 1).strip();
    }

    private static String unquoted(String text) {
        boolean quoted = text.length() > 1 && "\"'".indexOf(text.charAt(0)) >= 0 && text.endsWith(text.substring(0, 1));
        return quoted ? text.substring(1, text.length() - 1) : text;
    }
}
