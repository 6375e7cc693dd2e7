package dev.repomem.secrets;

import dev.repomem.entry.Anchor;
import dev.repomem.entry.Entry;
import dev.repomem.entry.Session;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Walks every text of an entry that a person or an agent can fill. A field that is missing here escapes the gate, as
 * ids and sketches do: whoever takes those from a file must scan them.
 */
final class Texts {
    static final String SUMMARY = "summary";
    static final String TAGS = "tags";
    private static final String CONTENT = "content";

    /** One text, with the field that holds it; for an unknown key, that key. */
    record Part(String field, String text, boolean custom) {
        /** Summaries and tags are shown everywhere. */
        boolean isLabel() {
            return is(SUMMARY) || is(TAGS);
        }

        boolean is(String knownField) {
            return !custom && field.equals(knownField);
        }

        /** Returns the word that a content consists of, or that has its first line to itself and is no heading. */
        String openingWord() {
            if (!is(CONTENT)) {
                return "";
            }
            String content = text.strip();
            boolean digit = false;
            int end = 0;
            for (; end < content.length() && content.charAt(end) > ' '; end++) {
                digit |= Text.isDigit(content.charAt(end));
            }
            boolean alone = end == content.length() || (digit && "\r\n".indexOf(content.charAt(end)) >= 0);
            return alone ? content.substring(0, end) : "";
        }

        /** Scans the text. An unknown key can be the telling word, as in {@code x-password}. */
        List<Finding> findings() {
            if (!custom) {
                return text.isEmpty() ? List.of() : Detector.scan(text);
            }
            int shift = field.length() + 2;
            return Detector.scan(field + ": " + text).stream()
                    .filter(found -> found.start() >= shift)
                    .map(found -> new Finding(found.kind(), found.start() - shift, found.end() - shift))
                    .toList();
        }
    }

    interface Rewriter {
        String rewrite(Part part);
    }

    private final Rewriter rewriter;

    private Texts(Rewriter rewriter) {
        this.rewriter = rewriter;
    }

    static List<Part> of(Entry entry) {
        List<Part> parts = new ArrayList<>();
        new Texts(part -> {
                    parts.add(part);
                    return part.text();
                })
                .walk(entry, entry.tags());
        return parts;
    }

    static Entry map(Entry entry, Rewriter rewriter) {
        return map(entry, entry.tags(), rewriter);
    }

    /** Takes the tags apart from the entry, which holds them only in lower case. */
    static Entry map(Entry entry, List<String> tags, Rewriter rewriter) {
        return new Texts(rewriter).walk(entry, tags).build();
    }

    private Entry.Builder walk(Entry entry, List<String> tags) {
        Entry.Builder result = entry.toBuilder()
                .summary(text(SUMMARY, entry.summary()))
                .tags(list(TAGS, tags))
                .content(text(CONTENT, entry.content()))
                .why(text("why", entry.why()))
                .apply(text("apply", entry.apply()))
                .onCommands(list("on_commands", entry.onCommands()))
                .onPaths(list("on_paths", entry.onPaths()))
                .supersedes(list("supersedes", entry.supersedes()))
                .source(text("source", entry.source()));
        List<Anchor> files = new ArrayList<>();
        for (Anchor anchor : entry.files()) {
            files.add(new Anchor(text("files", anchor.path()), anchor.seen()));
        }
        Session session = entry.session();
        if (session != null) {
            result.session(new Session(
                    session.id(),
                    text("task", session.task()),
                    session.outcome(),
                    list("errors", session.errors()),
                    list("approaches", session.approaches()),
                    list("next_steps", session.nextSteps())));
        }
        return result.files(files).extras(fields(entry.extras()));
    }

    private String text(String field, String text) {
        return rewriter.rewrite(new Part(field, text, false));
    }

    private List<String> list(String field, List<String> texts) {
        List<String> result = new ArrayList<>();
        for (String text : texts) {
            result.add(text(field, text));
        }
        return result;
    }

    private Map<String, Object> fields(Map<?, ?> fields) {
        Map<String, Object> result = new LinkedHashMap<>();
        for (Map.Entry<?, ?> field : fields.entrySet()) {
            String key = String.valueOf(field.getKey());
            result.put(rewriter.rewrite(new Part("key", key, false)), custom(key, field.getValue()));
        }
        return result;
    }

    private Object custom(String key, Object value) {
        if (value instanceof Map<?, ?> fields) {
            return fields(fields);
        }
        if (value instanceof List<?> items) {
            return items.stream().map(item -> custom(key, item)).toList();
        }
        return rewriter.rewrite(new Part(key, value.toString(), true));
    }
}
