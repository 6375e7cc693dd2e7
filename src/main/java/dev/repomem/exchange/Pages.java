package dev.repomem.exchange;

import dev.repomem.entry.Kind;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a Markdown file that is one note: a Claude Code lesson, a Serena or basic-memory note, or any other page. */
final class Pages {
    private static final Set<String> READ = Set.of("description", "summary", "tags", "keywords", "metadata");
    private static final Set<String> BOOKKEEPING = Set.of("node_type", "originsessionid", "modified", "permalink");
    private static final List<String> DATES = List.of("created", "created_at", "createdat", "date", "modified");
    private static final Pattern OBSERVATION = Pattern.compile("[-*] \\[[^\\]]{2,40}\\] ");
    private static final Pattern HASH_TAG = Pattern.compile("(?<= )#(\\p{L}[\\p{L}\\p{N}_/-]*+)");

    private Pages() {}

    static void read(Source source, Format format, FrontMatter page, Harvest harvest) {
        Map<String, Object> fields = keysOf(page);
        Draft draft = new Draft(source, format, 0);
        Outline outline = new Outline(page.body());
        draft.text(outline.text(0, outline.root().end));
        draft.summary = summaryOf(source, fields, outline);
        if (Values.text(fields, "description", "summary").isEmpty()
                && (draft.why + draft.apply + outline.text(outline.top().body, outline.top().end)).isBlank()) {
            harvest.skip(source, 0, "it has no text beyond a title");
            return;
        }
        draft.tag(fields.get("tags"));
        draft.tag(fields.get("keywords"));
        DATES.forEach(key -> draft.date(fields.get(key)));
        describe(draft, source, fields);
        if (format == Format.BASIC_MEMORY) {
            for (int line : outline.items(0, outline.root().end)) {
                if (OBSERVATION.matcher(outline.line(line)).lookingAt()) {
                    HASH_TAG.matcher(outline.line(line)).results().forEach(tag -> draft.tag(tag.group(1)));
                }
            }
        }
        draft.addTo(harvest);
    }

    /** Returns the keys in lower case, with those under {@code metadata} beside the others. */
    static Map<String, Object> keysOf(FrontMatter page) {
        Map<String, Object> fields = new LinkedHashMap<>();
        page.fields().forEach((key, value) -> fields.put(key.toLowerCase(Locale.ROOT), value));
        if (fields.get("metadata") instanceof Map<?, ?> nested) {
            Values.plain(nested)
                    .forEach((key, value) -> fields.merge(
                            key.toLowerCase(Locale.ROOT),
                            value,
                            (outer, inner) -> "user".equals(inner) ? inner : outer));
        }
        return fields;
    }

    static boolean isPersonal(Map<String, Object> fields) {
        return Titles.words(Values.text(fields, "type")).matches("(?:user|personal)(?: .*)?");
    }

    private static void describe(Draft draft, Source source, Map<String, Object> fields) {
        String type = Values.text(fields, "type").toLowerCase(Locale.ROOT);
        // Claude Code also puts the type in the file's name, which is all that its older notes have.
        boolean namedPersonal =
                type.isEmpty() && source.isIn("memory") && source.stem().matches("user(?:[-_].*)?");
        Optional<Kind> kind = Arrays.stream(Kind.values())
                .filter(known -> known.word().equals(type) && known != Kind.SESSION && known != Kind.AUDIT)
                .findFirst()
                .or(() -> Optional.of(Kind.LESSON).filter(lesson -> type.equals("feedback")));
        if (isPersonal(fields) || namedPersonal) {
            draft.personal = true;
            draft.kind = Kind.PREFERENCE;
        } else if (kind.isPresent()) {
            draft.kind = kind.get();
        } else {
            draft.tag(type);
        }
        fields.forEach((key, value) -> {
            boolean said = key.equals("type") || value.equals(draft.summary) || value.equals(source.stem());
            if (!READ.contains(key) && !BOOKKEEPING.contains(key) && !said && !value.equals("")) {
                draft.extras.put(key.startsWith("x-") ? key : "x-" + key, value);
            }
        });
    }

    private static String summaryOf(Source source, Map<String, Object> fields, Outline outline) {
        String name = Values.text(fields, "title", "name");
        Outline.Section root = outline.root();
        boolean opensWithHeading =
                !root.children.isEmpty() && outline.text(0, root.ownEnd()).isEmpty();
        // The first of several equal headings names only its own part.
        boolean titled = opensWithHeading && (root.children.size() == 1 || root.children.get(0).level == 1);
        return Stream.of(
                        Values.text(fields, "description", "summary"),
                        name.contains(" ") ? name : "",
                        titled ? root.children.get(0).title : "")
                .filter(summary -> !summary.isEmpty())
                .findFirst()
                .orElseGet(() -> Titles.ofName(name.isEmpty() ? source.stem() : name));
    }
}
