package dev.repomem.memory;

import dev.repomem.git.LineDiff;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One field that differs between two versions of an entry, with credentials masked. Where only a credential differs,
 * the two values are equal.
 *
 * @param before the value as {@link EntryFields} gives it, or null if the field had none
 */
public record FieldChange(
        String field, @Nullable Object before, @Nullable Object after) {
    private static final int CONTEXT = 2;
    private static final Set<String> WORD_LISTS = Set.of("tags", "supersedes", "secrets");

    /** Returns the two values line by line, with a little of what they share. The text is as the entry has it. */
    public List<LineDiff.Line> lines() {
        return LineDiff.withContext(linesOf(before), linesOf(after), CONTEXT);
    }

    /** Tells whether neither value has more than one line. */
    public boolean isShort() {
        return linesOf(before).size() <= 1 && linesOf(after).size() <= 1;
    }

    /** Says what changed, for when the {@link #lines} show nothing. */
    public String unseen() {
        if (Objects.equals(before, after)) {
            return "a credential changed";
        }
        return field.equals("files") ? "confirmed against newer code" : "only its form changed";
    }

    private List<String> linesOf(@Nullable Object value) {
        if (value instanceof List<?> items && WORD_LISTS.contains(field)) {
            return List.of(items.stream().map(String::valueOf).collect(Collectors.joining(", ")));
        }
        if (value instanceof List<?> items && field.equals("files")) {
            return items.stream()
                    .flatMap(item -> flat(((Map<?, ?>) item).get("path")).stream())
                    .toList();
        }
        return flat(value);
    }

    private static List<String> flat(@Nullable Object value) {
        List<String> lines = new ArrayList<>();
        if (value instanceof List<?> items) {
            items.forEach(item -> lines.addAll(flat(item)));
        } else if (value instanceof Map<?, ?> fields) {
            fields.forEach((key, item) -> flat(item).forEach(line -> lines.add(key + ": " + line)));
        } else if (value != null) {
            lines.addAll(value.toString().lines().toList());
        }
        return lines;
    }
}
