package dev.repomem.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** An item that counts how often it is read. */
record Note(String name, SearchText content, AtomicInteger reads, double use) implements Searchable {
    static Note of(String name, String summary, String body, String... tags) {
        return new Note(name, new SearchText(summary, List.of(tags), body), new AtomicInteger(), 0);
    }

    /** Makes notes n0, n1… that each hold "routine" and a word of their own, such as "item7". */
    static List<Note> numbered(int from, int to) {
        List<Note> notes = new ArrayList<>();
        for (int i = from; i < to; i++) {
            notes.add(of("n" + i, "Routine note", "This is about item" + i + "." + " filler".repeat(i % 7)));
        }
        return List.copyOf(notes);
    }

    static List<Note> plus(List<Note> notes, Note... more) {
        List<Note> all = new ArrayList<>(notes);
        all.addAll(List.of(more));
        return List.copyOf(all);
    }

    static List<String> find(SearchIndex index, List<Note> corpus, String query) throws IOException {
        return names(index.search(corpus, query, note -> true, 10).hits());
    }

    static List<String> names(List<Hit<Note>> hits) {
        return hits.stream().map(hit -> hit.item().name()).toList();
    }

    static int totalReads(List<Note> notes) {
        return notes.stream().mapToInt(note -> note.reads().get()).sum();
    }

    Note muchUsed() {
        return new Note(name, content, reads, 1);
    }

    @Override
    public String key() {
        return name + ":" + content.hashCode();
    }

    @Override
    public Optional<SearchText> text() {
        reads.incrementAndGet();
        return Optional.of(content);
    }
}
