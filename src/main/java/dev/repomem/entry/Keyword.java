package dev.repomem.entry;

import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A field's value out of a fixed set, spelled in lower case in files, tool calls and flags. */
public interface Keyword {
    String name();

    default String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    static <K extends Enum<K> & Keyword> List<String> words(Class<K> type) {
        return Arrays.stream(type.getEnumConstants()).map(value -> value.word()).toList();
    }

    /** Reads a keyword in any letter case, or throws a {@link UserError} that lists the choices. */
    static <K extends Enum<K> & Keyword> K parse(Class<K> type, String text) {
        String wanted = text.strip();
        for (K value : type.getEnumConstants()) {
            if (value.name().equalsIgnoreCase(wanted)) {
                return value;
            }
        }
        String field = type.getSimpleName().toLowerCase(Locale.ROOT);
        String shown =
                wanted.length() <= 16 ? " '" + OneLine.of(wanted) + "'" : " of " + wanted.length() + " characters";
        throw new UserError("Unknown " + field + shown).withHint("Use one of: " + String.join(", ", words(type)) + ".");
    }
}
