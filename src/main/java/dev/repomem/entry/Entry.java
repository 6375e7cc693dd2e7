package dev.repomem.entry;

import dev.repomem.system.UserError;
import java.text.Normalizer;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One piece of memory, with its fields in the order of its file. Text that was not given is empty.
 *
 * <p>Building one normalises line ends and tags, and throws a {@link UserError} for values that no entry may have.
 *
 * @param extras the file's unknown keys, in order; each value is a string, or a list or map of such values
 */
public record Entry(
        String id,
        String summary,
        Layer layer,
        Kind kind,
        List<String> tags,
        @Nullable Instant created,
        String content,
        String why,
        String apply,
        List<Anchor> files,
        Severity severity,
        List<String> onCommands,
        List<String> onPaths,
        Status status,
        List<String> supersedes,
        boolean pinned,
        @Nullable Double confidence,
        String source,
        @Nullable Session session,
        List<String> secrets,
        Map<String, Object> extras) {
    public Entry {
        if (content.isBlank()) {
            throw new UserError("The content is empty").withHint("Give the text to remember as 'content'.");
        }
        if (confidence != null && !(confidence >= 0 && confidence <= 1)) {
            throw new UserError("The confidence " + confidence + " is out of range")
                    .withHint("Use a number from 0 to 1.");
        }
        summary = withLineFeeds(summary);
        content = withLineFeeds(content);
        why = withLineFeeds(why);
        apply = withLineFeeds(apply);
        tags = normalTags(tags);
        files = List.copyOf(files);
        onCommands = List.copyOf(onCommands);
        onPaths = List.copyOf(onPaths);
        supersedes = List.copyOf(supersedes);
        secrets = List.copyOf(secrets);
        extras = extras.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(extras));
    }

    public static Builder builder(String id, String content) {
        return new Builder(id, content);
    }

    public Builder toBuilder() {
        return new Builder(id, content)
                .summary(summary)
                .layer(layer)
                .kind(kind)
                .tags(tags)
                .created(created)
                .why(why)
                .apply(apply)
                .files(files)
                .severity(severity)
                .onCommands(onCommands)
                .onPaths(onPaths)
                .status(status)
                .supersedes(supersedes)
                .pinned(pinned)
                .confidence(confidence)
                .source(source)
                .session(session)
                .secrets(secrets)
                .extras(extras);
    }

    /** Returns tags as an entry holds them: lower case, in the order given, without blanks or repeats. */
    public static List<String> normalTags(List<String> tags) {
        Set<String> distinct = new LinkedHashSet<>();
        for (String tag : tags) {
            if (!tag.isBlank()) {
                distinct.add(Normalizer.normalize(tag.strip().toLowerCase(Locale.ROOT), Normalizer.Form.NFC));
            }
        }
        if (distinct.size() > Limits.TAGS) {
            throw new UserError(distinct.size() + " tags are over the limit of " + Limits.TAGS)
                    .withHint("Keep the few that name the topic.");
        }
        return List.copyOf(distinct);
    }

    private static String withLineFeeds(String text) {
        return text.indexOf('\r') < 0 ? text : text.replace("\r\n", "\n").replace('\r', '\n');
    }

    /** Collects an entry's fields; those that are not set keep their defaults. */
    public static final class Builder {
        private String id;
        private String summary = "";
        private Layer layer = Layer.DEEP;
        private Kind kind = Kind.NOTE;
        private List<String> tags = List.of();
        private @Nullable Instant created;
        private String content;
        private String why = "";
        private String apply = "";
        private List<Anchor> files = List.of();
        private Severity severity = Severity.INFO;
        private List<String> onCommands = List.of();
        private List<String> onPaths = List.of();
        private Status status = Status.ACTIVE;
        private List<String> supersedes = List.of();
        private boolean pinned;
        private @Nullable Double confidence;
        private String source = "";
        private @Nullable Session session;
        private List<String> secrets = List.of();
        private Map<String, Object> extras = Map.of();

        private Builder(String id, String content) {
            this.id = id;
            this.content = content;
        }

        public Builder id(String value) {
            id = value;
            return this;
        }

        public Builder summary(String value) {
            summary = value;
            return this;
        }

        public Builder layer(Layer value) {
            layer = value;
            return this;
        }

        public Builder kind(Kind value) {
            kind = value;
            return this;
        }

        public Builder tags(List<String> value) {
            tags = value;
            return this;
        }

        public Builder created(@Nullable Instant value) {
            created = value;
            return this;
        }

        public Builder content(String value) {
            content = value;
            return this;
        }

        public Builder why(String value) {
            why = value;
            return this;
        }

        public Builder apply(String value) {
            apply = value;
            return this;
        }

        public Builder files(List<Anchor> value) {
            files = value;
            return this;
        }

        public Builder severity(Severity value) {
            severity = value;
            return this;
        }

        public Builder onCommands(List<String> value) {
            onCommands = value;
            return this;
        }

        public Builder onPaths(List<String> value) {
            onPaths = value;
            return this;
        }

        public Builder status(Status value) {
            status = value;
            return this;
        }

        public Builder supersedes(List<String> value) {
            supersedes = value;
            return this;
        }

        public Builder pinned(boolean value) {
            pinned = value;
            return this;
        }

        public Builder confidence(@Nullable Double value) {
            confidence = value;
            return this;
        }

        public Builder source(String value) {
            source = value;
            return this;
        }

        public Builder session(@Nullable Session value) {
            session = value;
            return this;
        }

        public Builder secrets(List<String> value) {
            secrets = value;
            return this;
        }

        public Builder extras(Map<String, Object> value) {
            extras = value;
            return this;
        }

        public Entry build() {
            return new Entry(
                    id,
                    summary,
                    layer,
                    kind,
                    tags,
                    created,
                    content,
                    why,
                    apply,
                    files,
                    severity,
                    onCommands,
                    onPaths,
                    status,
                    supersedes,
                    pinned,
                    confidence,
                    source,
                    session,
                    secrets,
                    extras);
        }
    }
}
