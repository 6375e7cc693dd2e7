package dev.repomem.merge;

import dev.repomem.entry.Anchor;
import dev.repomem.entry.Entry;
import dev.repomem.entry.Limits;
import dev.repomem.entry.Session;
import dev.repomem.git.LineMerge;
import dev.repomem.secrets.Masks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The three-way merge of an entry's values. Both sides have one id. */
final class FieldMerge {
    /** Stands in for the content of a base that does not exist, so that all of each side's text is new. */
    private static final String NO_CONTENT = "\0";

    /** Whose value stands where both changed it. */
    enum Winner {
        OURS,
        THEIRS
    }

    private interface Rule<T> {
        T merge(T base, T ours, T theirs);
    }

    private final List<Entry> bases;
    private final Entry ours;
    private final Entry theirs;
    private final Winner winner;

    /** There is no base if both sides added the file, and there are two if the base is itself disputed. */
    FieldMerge(List<Entry> bases, Entry ours, Entry theirs, Winner winner) {
        this.bases =
                bases.isEmpty() ? List.of(Entry.builder(ours.id(), NO_CONTENT).build()) : bases;
        this.ours = ours;
        this.theirs = theirs;
        this.winner = winner;
    }

    Entry result() {
        // Changes that are fine apart can together leave no content, or too many tags.
        String content = field(Entry::content, this::text);
        List<String> tags = field(Entry::tags, FieldMerge::set);
        Entry merged = ours.toBuilder()
                .content(content.isBlank() ? winning(ours, theirs).content() : content)
                .tags(tags.size() > Limits.TAGS ? winning(ours, theirs).tags() : tags)
                .summary(field(Entry::summary, this::summary))
                .layer(field(Entry::layer, this::value))
                .kind(field(Entry::kind, this::value))
                .created(field(entry -> Optional.ofNullable(entry.created()), this::created)
                        .orElse(null))
                .why(field(Entry::why, this::text))
                .apply(field(Entry::apply, this::text))
                .files(field(Entry::files, FieldMerge::files))
                .severity(field(Entry::severity, this::value))
                .onCommands(field(Entry::onCommands, FieldMerge::set))
                .onPaths(field(Entry::onPaths, FieldMerge::set))
                .status(field(Entry::status, this::value))
                .supersedes(field(Entry::supersedes, FieldMerge::set))
                .pinned(field(Entry::pinned, this::value))
                .confidence(field(entry -> Optional.ofNullable(entry.confidence()), this::value)
                        .orElse(null))
                .source(field(Entry::source, this::value))
                .session(field(entry -> Optional.ofNullable(entry.session()), this::session)
                        .orElse(null))
                .extras(field(Entry::extras, this::keys))
                .build();
        return withDerivedSummary(merged.toBuilder().secrets(secretsOf(merged)).build());
    }

    /** A merge that depends on which of two bases is taken is a dispute. */
    private <T> T field(Function<Entry, T> field, Rule<T> rule) {
        T left = field.apply(ours);
        T right = field.apply(theirs);
        if (Objects.equals(left, right)) {
            return left;
        }
        T merged = rule.merge(field.apply(bases.get(0)), left, right);
        for (Entry base : bases.subList(1, bases.size())) {
            if (!Objects.equals(merged, rule.merge(field.apply(base), left, right))) {
                return winning(left, right);
            }
        }
        return merged;
    }

    private <T> T winning(T left, T right) {
        return winner == Winner.OURS ? left : right;
    }

    private <T> T value(T base, T left, T right) {
        if (Objects.equals(base, left)) {
            return right;
        }
        return Objects.equals(base, right) ? left : winning(left, right);
    }

    private <T> @Nullable T nullable(@Nullable T base, @Nullable T left, @Nullable T right) {
        return value(Optional.ofNullable(base), Optional.ofNullable(left), Optional.ofNullable(right))
                .orElse(null);
    }

    private static boolean bothChanged(@Nullable Object base, @Nullable Object left, @Nullable Object right) {
        return !Objects.equals(base, left) && !Objects.equals(base, right) && !Objects.equals(left, right);
    }

    private String text(String base, String left, String right) {
        if (!bothChanged(base, left, right) || left.isEmpty() || right.isEmpty()) {
            return value(base, left, right);
        }
        List<String> lines = new ArrayList<>();
        for (LineMerge.Stretch stretch : LineMerge.of(linesOf(base), linesOf(left), linesOf(right))) {
            lines.addAll(winning(stretch.ours(), stretch.theirs()));
        }
        boolean ended = value(base.endsWith("\n"), left.endsWith("\n"), right.endsWith("\n"));
        return String.join("\n", lines) + (ended && !lines.isEmpty() ? "\n" : "");
    }

    private static List<String> linesOf(String text) {
        return text.lines().toList();
    }

    /** Keeps what either side added and neither removed, in an order that does not depend on who merges. */
    private static <T> List<T> set(List<T> base, List<T> left, List<T> right) {
        if (base.equals(left) || base.equals(right)) {
            return base.equals(left) ? right : left;
        }
        boolean leftFirst = left.toString().compareTo(right.toString()) <= 0;
        Set<T> merged = new LinkedHashSet<>(leftFirst ? left : right);
        merged.addAll(leftFirst ? right : left);
        Set<T> inBoth = new HashSet<>(left);
        inBoth.retainAll(new HashSet<>(right));
        base.stream().filter(item -> !inBoth.contains(item)).forEach(merged::remove);
        return List.copyOf(merged);
    }

    private static List<Anchor> files(List<Anchor> base, List<Anchor> left, List<Anchor> right) {
        List<Map<String, Anchor>> sides = List.of(byPath(left), byPath(right));
        Map<String, Anchor> old = byPath(base);
        List<Anchor> merged = new ArrayList<>();
        for (String path : set(pathsOf(base), pathsOf(left), pathsOf(right))) {
            // Of two confirmations either is true, so any choice will do that all clones make alike.
            sides.stream()
                    .flatMap(side -> Stream.ofNullable(side.get(path)))
                    .max(Comparator.comparing((Anchor anchor) -> !anchor.equals(old.get(path)))
                            .thenComparing(Anchor::seen))
                    .ifPresent(merged::add);
        }
        return merged;
    }

    private static List<String> pathsOf(List<Anchor> files) {
        return files.stream().map(Anchor::path).toList();
    }

    private static Map<String, Anchor> byPath(List<Anchor> files) {
        return files.stream().collect(Collectors.toMap(Anchor::path, anchor -> anchor, (first, repeat) -> first));
    }

    private Optional<Instant> created(Optional<Instant> base, Optional<Instant> left, Optional<Instant> right) {
        return bothChanged(base, left, right)
                ? Stream.concat(left.stream(), right.stream()).min(Comparator.naturalOrder())
                : value(base, left, right);
    }

    private Optional<Session> session(Optional<Session> base, Optional<Session> left, Optional<Session> right) {
        return base.isPresent() && left.isPresent() && right.isPresent()
                ? Optional.of(details(base.get(), left.get(), right.get()))
                : value(base, left, right);
    }

    private Session details(Session base, Session left, Session right) {
        return new Session(
                value(base.id(), left.id(), right.id()),
                text(base.task(), left.task(), right.task()),
                nullable(base.outcome(), left.outcome(), right.outcome()),
                set(base.errors(), left.errors(), right.errors()),
                set(base.approaches(), left.approaches(), right.approaches()),
                set(base.nextSteps(), left.nextSteps(), right.nextSteps()));
    }

    private Map<String, Object> keys(Map<?, ?> base, Map<?, ?> left, Map<?, ?> right) {
        Set<Object> keys = new LinkedHashSet<>(left.keySet());
        keys.addAll(right.keySet());
        Map<String, Object> merged = new LinkedHashMap<>();
        for (Object key : keys) {
            Object value = unknown(base.get(key), left.get(key), right.get(key));
            if (value != null) {
                merged.put(key.toString(), value);
            }
        }
        return merged;
    }

    /** Merges the value of a key that is not ours, by its shape. Null stands for no key. */
    private @Nullable Object unknown(@Nullable Object base, @Nullable Object left, @Nullable Object right) {
        if (!bothChanged(base, left, right)) {
            return nullable(base, left, right);
        }
        if (left instanceof Map<?, ?> one && right instanceof Map<?, ?> other) {
            return keys(base instanceof Map<?, ?> old ? old : Map.of(), one, other);
        }
        if (left instanceof List<?> one && right instanceof List<?> other) {
            List<?> old = base instanceof List<?> items ? items : List.of();
            // Two edits of one map in a list would both be kept, as if they were two additions.
            if (Stream.of(old, one, other).flatMap(List::stream).allMatch(String.class::isInstance)) {
                return FieldMerge.<Object>set(List.copyOf(old), List.copyOf(one), List.copyOf(other));
            }
        }
        if (base instanceof String old && left instanceof String one && right instanceof String other) {
            return text(old, one, other);
        }
        return nullable(base, left, right);
    }

    /** A summary that somebody wrote beats one that was made from the content. */
    private String summary(String base, String left, String right) {
        if (bothChanged(base, left, right) && Masks.hasDerivedSummary(ours) != Masks.hasDerivedSummary(theirs)) {
            return Masks.hasDerivedSummary(ours) ? right : left;
        }
        return value(base, left, right);
    }

    private Entry withDerivedSummary(Entry merged) {
        boolean derived = Stream.of(ours, theirs)
                .filter(side -> side.summary().equals(merged.summary()))
                .allMatch(Masks::hasDerivedSummary);
        return derived
                ? merged.toBuilder().summary(Masks.derivedSummary(merged)).build()
                : merged;
    }

    /** A mark stays while its credential does. One for a credential that this release cannot find merges as a set. */
    private List<String> secretsOf(Entry merged) {
        List<String> kept = field(Entry::secrets, FieldMerge::set);
        Set<String> marks = new LinkedHashSet<>(kept);
        marks.addAll(ours.secrets());
        marks.addAll(theirs.secrets());
        if (marks.isEmpty()) {
            return kept;
        }
        Set<String> justified = new HashSet<>(detectedIn(merged));
        for (Entry side : List.of(ours, theirs)) {
            List<String> detected = detectedIn(side);
            side.secrets().stream()
                    .filter(kind -> kept.contains(kind) && !detected.contains(kind))
                    .forEach(justified::add);
        }
        return marks.stream().filter(justified::contains).toList();
    }

    private static List<String> detectedIn(Entry entry) {
        return Masks.hide(entry.toBuilder().secrets(List.of()).build()).secrets();
    }
}
