package dev.repomem.exchange;

import dev.repomem.entry.Dates;
import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryNames;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Layer;
import dev.repomem.entry.Limits;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Status;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A note of another tool while a reader fills it in. What makes no sense as a date or a number is passed over. */
final class Draft {
    private static final int LONGEST_TAG = 200;
    private static final Pattern FRACTION = Pattern.compile("(\\d{1,3}(?:\\.\\d{1,9})?) ?(?:(%)|/ ?(\\d{1,3}))?");

    private final Source source;
    private final Format format;
    private final int line;
    private final Map<String, String> tags = new LinkedHashMap<>();
    final Map<String, Object> extras = new LinkedHashMap<>();
    String summary = "";
    String content = "";
    String why = "";
    String apply = "";
    Kind kind = Kind.NOTE;
    Layer layer = Layer.DEEP;
    Status status = Status.ACTIVE;
    boolean personal;
    private @Nullable Instant created;
    private @Nullable Double confidence;

    Draft(Source source, Format format, int line) {
        this.source = source;
        this.format = format;
        this.line = line;
        // Claude Code keeps this folder out of git.
        this.personal = source.isIn("agent-memory-local");
    }

    /** Takes the reason and the way to apply it out of a text, and keeps the rest as the content. */
    void text(String text) {
        Labels labels = new Labels(text);
        why = labels.take(Labels.WHY);
        apply = labels.take(Labels.APPLY);
        content = labels.rest();
    }

    /** Adds a list of tags, or text with commas or hash marks between them. */
    void tag(@Nullable Object value) {
        for (Object item : value instanceof List<?> list ? list : List.of(Values.text(value))) {
            for (String part : Values.text(item).split("[,，、\n]| #", -1)) {
                String tag = Titles.trim(part, "#`\"'[] \t");
                if (!tag.isBlank() && tag.length() <= LONGEST_TAG && tags.size() < Limits.TAGS) {
                    tags.putIfAbsent(tag.toLowerCase(Locale.ROOT), tag);
                }
            }
        }
    }

    /** Takes the first date that it is given. */
    void date(@Nullable Object value) {
        String text = Values.text(value).strip();
        if (created == null && !text.isEmpty()) {
            try {
                Instant date = Dates.parse(text).truncatedTo(ChronoUnit.SECONDS);
                created = date.isAfter(Instant.EPOCH) ? date : null;
            } catch (UserError noDate) {
                // The entry is dated by its import.
            }
        }
    }

    /** Reads 0.9, 9/10 or 90%. */
    void confidence(@Nullable Object value) {
        Matcher number = FRACTION.matcher(Values.text(value).strip());
        if (number.matches()) {
            double whole =
                    number.group(2) != null ? 100 : number.group(3) != null ? Integer.parseInt(number.group(3)) : 1;
            double fraction = Double.parseDouble(number.group(1)) / whole;
            confidence = fraction <= 1 ? Double.valueOf(Math.round(fraction * 1000) / 1000.0) : null;
        }
    }

    /** Hands in the note, unless it has no text at all. */
    void addTo(Harvest harvest) {
        String oneLine = summary.lines()
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" "));
        Optional<String> text = Stream.of(content, oneLine, why, apply)
                .filter(candidate -> !OneLine.of(candidate, 1).isEmpty())
                .findFirst();
        if (text.isEmpty()) {
            harvest.skip(source, line, "it has no text");
            return;
        }
        List<String> given = List.copyOf(tags.values());
        Entry entry = Entry.builder(EntryNames.newId(), text.get())
                .summary(oneLine)
                .layer(text.get().length() <= Limits.LITE_LENGTH ? layer : Layer.DEEP)
                .kind(kind)
                .tags(given)
                .created(created)
                .why(why)
                .apply(apply)
                .status(status)
                .confidence(confidence)
                .source(source.origin())
                .extras(extras)
                .build();
        harvest.add(new Note(source, format, line, entry, given, personal ? Scope.LOCAL : Scope.PROJECT, false));
    }
}
