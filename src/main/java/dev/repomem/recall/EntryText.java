package dev.repomem.recall;

import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryFields;
import dev.repomem.git.History;
import dev.repomem.memory.Opened;
import dev.repomem.secrets.Masks;
import dev.repomem.system.OneLine;
import dev.repomem.system.Plural;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** An entry in full, as plain text: its pointer, where and when it is from, its other fields, then its content. */
public final class EntryText {
    private static final Set<String> SHOWN_ELSEWHERE = Set.of("id", "created", "content", "why", "apply");

    private EntryText() {}

    public static String of(Opened opened, Instant now) {
        StringBuilder text = new StringBuilder(opened.pointer().line()).append('\n');
        text.append("file: ").append(OneLine.of(Masks.hide(opened.path()))).append('\n');
        text.append("version: ").append(opened.version()).append('\n');
        text.append(origin(opened, now));
        opened.notes().forEach(note -> text.append(note).append('\n'));
        if (opened.theirs().isEmpty()) {
            return text + body(opened.entry(), opened.pointer().line());
        }
        return text
                + "Disputed: a merge left two versions. An update that gives each differing field settles it.\n"
                + "\n## Our side\n" + body(opened.entry(), "")
                + "\n## Their side\n" + body(opened.theirs().get(), "");
    }

    private static String origin(Opened opened, Instant now) {
        List<History.Change> history = opened.history().orElse(List.of());
        Instant created = opened.entry().created();
        if (history.isEmpty()) {
            String state = opened.history().isPresent() ? ", not committed" : "";
            return "created: " + (created == null ? "unknown" : when(created, now)) + state + "\n";
        }
        History.Change first = history.get(history.size() - 1);
        History.Change last = history.get(0);
        return "created: " + when(created == null ? first.time() : created, now) + by(first)
                + (history.size() == 1 ? "" : "changed: " + when(last.time(), now) + by(last));
    }

    private static String by(History.Change change) {
        return " by " + OneLine.of(change.author(), 80) + "\n";
    }

    private static String when(Instant time, Instant now) {
        long days = Duration.between(time, now).toDays();
        return LocalDate.ofInstant(time, ZoneOffset.UTC)
                + (days < 1 ? " (today)" : " (" + Plural.of(days, "day") + " ago)");
    }

    private static String body(Entry entry, String pointer) {
        StringBuilder text = new StringBuilder();
        for (Map.Entry<String, Object> field : EntryFields.of(entry).entrySet()) {
            String name = field.getKey();
            String value = name.equals("files")
                    ? inline(entry.files().stream().map(anchor -> anchor.path()).toList())
                    : inline(field.getValue());
            boolean inPointer = (name.equals("summary") || name.equals("tags")) && pointer.contains(value);
            if (!SHOWN_ELSEWHERE.contains(name) && !inPointer) {
                text.append(OneLine.of(name)).append(": ").append(value).append('\n');
            }
        }
        return text
                + paragraph("", entry.content())
                + paragraph("Why: ", entry.why())
                + paragraph("Apply: ", entry.apply());
    }

    private static String paragraph(String label, String text) {
        return text.isEmpty() ? "" : "\n" + label + text + (text.endsWith("\n") ? "" : "\n");
    }

    private static String inline(Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(EntryText::inline).collect(Collectors.joining(", ", "[", "]"));
        }
        if (value instanceof Map<?, ?> fields) {
            return fields.entrySet().stream()
                    .map(field -> inline(field.getKey()) + ": " + inline(field.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        return OneLine.of(value.toString());
    }
}
