package dev.repomem.web;

import dev.repomem.entry.Entry;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Two versions of some fields, side by side, with the words marked in which they differ. */
record Sides(List<Side> columns) {
    /** @param href where the heading leads, or nothing */
    record Side(String heading, String href, List<Passage> passages) {}

    /** One version: a text for each field. */
    record Texts(String heading, String href, Map<String, String> fields) {}

    /** Shows the content, and the other fields in which the two differ. */
    static Sides of(Texts left, Texts right) {
        List<String> fields = Stream.concat(left.fields().keySet().stream(), right.fields().keySet().stream())
                .distinct()
                .filter(field -> field.equals("content") || !text(left, field).equals(text(right, field)))
                .toList();
        return new Sides(List.of(side(left, right, fields), side(right, left, fields)));
    }

    static Sides ofDispute(Entry ours, Entry theirs) {
        return of(new Texts("Our side", "", FieldTexts.all(ours)), new Texts("Their side", "", FieldTexts.all(theirs)));
    }

    private static Side side(Texts own, Texts other, List<String> fields) {
        return new Side(
                own.heading(),
                own.href(),
                fields.stream()
                        .map(field -> new Passage(
                                Wording.label(field), Passage.against(text(own, field), text(other, field))))
                        .toList());
    }

    private static String text(Texts texts, String field) {
        return Wording.visible(texts.fields().getOrDefault(field, FieldTexts.byDefault(field)));
    }
}
