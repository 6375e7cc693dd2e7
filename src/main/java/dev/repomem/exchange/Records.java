package dev.repomem.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.entry.Anchor;
import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryFields;
import dev.repomem.entry.EntryNames;
import dev.repomem.entry.EntryReader;
import dev.repomem.entry.Keyword;
import dev.repomem.entry.Limits;
import dev.repomem.entry.Reading;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Session;
import dev.repomem.memory.Opened;
import dev.repomem.secrets.Detector;
import dev.repomem.secrets.Masks;
import dev.repomem.system.UserError;
import dev.repomem.yaml.Schema;
import dev.repomem.yaml.YamlWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An entry as an export holds it: the fields of its file, with its scope and path. */
final class Records {
    /** Holds an entry's own keys where they have the name of one that the record adds. */
    private static final String SHADOWED = "shadowed";

    private static final Set<String> ADDED = Set.of("scope", "path", "version", "theirs", SHADOWED);
    private static final YamlWriter YAML = new YamlWriter(new Schema(List.of(), Set.of("tags", "supersedes")));

    private Records() {}

    static Map<String, Object> of(Opened opened) {
        Map<String, Object> fields = fieldsOf(opened.entry());
        fields.put("scope", opened.card().scope().word());
        fields.put("path", Masks.hide(opened.card().path()));
        opened.theirs().ifPresent(side -> fields.put("theirs", fieldsOf(side)));
        return fields;
    }

    static String yamlOf(Map<String, Object> fields) {
        return YAML.write(fields);
    }

    static boolean isRecord(Map<?, ?> fields) {
        return fields.containsKey("id") && fields.containsKey("content") && fields.containsKey("scope");
    }

    /** Each side of a disputed entry becomes a note. */
    static void read(Source source, int line, Map<?, ?> record, Harvest harvest) {
        Scope scope;
        try {
            scope = Keyword.parse(Scope.class, Values.text(record, "scope"));
        } catch (UserError e) {
            harvest.skip(source, line, "its scope is none of " + String.join(", ", Keyword.words(Scope.class)));
            return;
        }
        for (Object side : Arrays.asList(record, record.get("theirs"))) {
            if (side instanceof Map<?, ?> given) {
                Map<String, Object> fields = Values.plain(given);
                Object own = fields.get(SHADOWED);
                fields.keySet().removeAll(ADDED);
                if (own instanceof Map<?, ?> shadowed) {
                    Values.plain(shadowed).forEach(fields::putIfAbsent);
                }
                add(source, line, yamlOf(fields), fields.get("tags"), scope, harvest);
            }
        }
    }

    /** Reads an entry file of another repository. */
    static void readFile(Source source, Harvest harvest) {
        Object tags = FrontMatter.of("---\n" + source.text() + "\n---").fields().get("tags");
        add(source, 0, source.text(), tags, source.isIn("local") ? Scope.LOCAL : Scope.PROJECT, harvest);
    }

    private static void add(
            Source source, int line, String yaml, @Nullable Object spelled, Scope scope, Harvest harvest) {
        Reading reading = EntryReader.read(yaml.getBytes(UTF_8), source.name());
        if (reading instanceof Reading.Unreadable unreadable) {
            harvest.skip(source, line > 0 ? line : unreadable.line(), unreadable.cause());
            return;
        }
        List<Entry> sides = reading instanceof Reading.Disputed disputed
                ? List.of(disputed.ours(), disputed.theirs())
                : List.of(((Reading.Readable) reading).entry());
        List<String> tags = spelled instanceof List<?> list
                ? list.stream().map(Values::text).toList()
                : List.of(Values.text(spelled).split("[,\n]", -1));
        for (Entry side : sides) {
            Entry entry = withSafeNames(side).secrets(List.of()).build();
            boolean sameTags =
                    tags.size() <= Limits.TAGS && Entry.normalTags(tags).equals(entry.tags());
            harvest.add(new Note(source, Format.REPOMEM, line, entry, sameTags ? tags : entry.tags(), scope, true));
        }
    }

    /** The gate trusts ids and sketches, which repomem makes itself. These come from a file. */
    private static Entry.Builder withSafeNames(Entry entry) {
        Session session = entry.session();
        return entry.toBuilder()
                .id(Detector.scan(entry.id()).isEmpty() ? entry.id() : EntryNames.newId())
                .files(entry.files().stream()
                        .map(file -> new Anchor(file.path(), Masks.hide(file.seen())))
                        .toList())
                .session(
                        session == null
                                ? null
                                : new Session(
                                        Masks.hide(session.id()),
                                        session.task(),
                                        session.outcome(),
                                        session.errors(),
                                        session.approaches(),
                                        session.nextSteps()));
    }

    private static Map<String, Object> fieldsOf(Entry masked) {
        // The mark says that a value is kept, and here none is.
        Map<String, Object> fields =
                EntryFields.of(masked.toBuilder().secrets(List.of()).build());
        Map<String, Object> shadowed = new TreeMap<>(fields);
        shadowed.keySet().retainAll(ADDED);
        fields.keySet().removeAll(ADDED);
        if (!shadowed.isEmpty()) {
            fields.put(SHADOWED, shadowed);
        }
        return fields;
    }
}
