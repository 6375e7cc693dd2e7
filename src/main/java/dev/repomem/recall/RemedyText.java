package dev.repomem.recall;

import dev.repomem.system.OneLine;
import dev.repomem.upkeep.Remedy;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Spells a remedy as a tool call or a shell command. Every value is quoted, since it may have arrived by a pull. */
public final class RemedyText {
    /** A longer text is left for the reader to fetch, so that one item cannot fill several replies. */
    private static final int LONGEST_VALUE = 3_000;

    private static final Pattern BARE = Pattern.compile("[A-Za-z0-9_./:,+][A-Za-z0-9_./:,+-]*");

    private RemedyText() {}

    /** Returns the call for an agent. There is no tool for restoring or for editing a file, so those are commands. */
    public static String call(Remedy remedy) {
        if (remedy instanceof Remedy.Update update) {
            return call("memory_update", update.arguments());
        }
        return remedy instanceof Remedy.Write write ? call("memory_write", write.arguments()) : command(remedy);
    }

    /** Returns one line for a shell. A value with line breaks needs {@code $'…'}, which bash and zsh read. */
    public static String command(Remedy remedy) {
        if (remedy instanceof Remedy.Update update) {
            return "repomem update " + word(update.id()) + flags(update.fields());
        }
        if (remedy instanceof Remedy.Write write) {
            return "repomem write" + flags(write.arguments());
        }
        if (remedy instanceof Remedy.Restore restore) {
            return "repomem restore " + (restore.id().startsWith("-") ? "-- " : "") + word(restore.id());
        }
        Remedy.AddRule rule = (Remedy.AddRule) remedy;
        return "printf '\\n%s\\n' " + word(rule.line()) + " >> "
                + word(rule.file().toString());
    }

    private static String call(String tool, Map<String, Object> arguments) {
        return arguments.entrySet().stream()
                .map(argument -> argument.getKey() + "=" + json(argument.getValue()))
                .collect(Collectors.joining(", ", tool + "(", ")"));
    }

    private static String json(Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(RemedyText::json).collect(Collectors.joining(", ", "[", "]"));
        }
        if (!(value instanceof String text)) {
            return value.toString();
        }
        if (text.length() > LONGEST_VALUE) {
            return "<the text from memory_get>";
        }
        return '"'
                + escaped(
                        text,
                        '"',
                        c -> new String(Character.toChars(c))
                                .chars()
                                .mapToObj(unit -> String.format(Locale.ROOT, "\\u%04x", unit))
                                .collect(Collectors.joining()))
                + '"';
    }

    private static String flags(Map<String, Object> fields) {
        StringBuilder flags = new StringBuilder();
        fields.forEach((name, value) -> {
            List<?> items = value instanceof List<?> list ? list : List.of(value);
            for (Object item : items.isEmpty() ? List.of("") : items) {
                flags.append(" --").append(name.replace('_', '-'));
                flags.append(item.equals(true) ? "" : "=" + word(item.toString()));
            }
        });
        return flags.toString();
    }

    /** Returns a text as one word for a shell. */
    public static String word(String text) {
        if (BARE.matcher(text).matches()) {
            return text;
        }
        if (text.codePoints().noneMatch(RemedyText::needsEscape)) {
            return "'" + text.replace("'", "'\\''") + "'";
        }
        return "$'"
                + escaped(
                        text,
                        '\'',
                        c -> HexFormat.of()
                                .withPrefix("\\x")
                                .formatHex(Character.toString(c).getBytes(StandardCharsets.UTF_8)))
                + "'";
    }

    private static String escaped(String text, char quote, IntFunction<String> hidden) {
        StringBuilder escaped = new StringBuilder();
        text.codePoints().forEach(c -> {
            if (c == quote || c == '\\') {
                escaped.append('\\').appendCodePoint(c);
            } else if (c == '\n') {
                escaped.append("\\n");
            } else {
                escaped.append(needsEscape(c) ? hidden.apply(c) : Character.toString(c));
            }
        });
        return escaped.toString();
    }

    private static boolean needsEscape(int c) {
        int type = Character.getType(c);
        return OneLine.isHidden(c) || type == Character.LINE_SEPARATOR || type == Character.PARAGRAPH_SEPARATOR;
    }
}
