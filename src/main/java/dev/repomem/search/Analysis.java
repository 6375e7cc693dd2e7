package dev.repomem.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.lucene.util.IOConsumer;

/**
 * A text made ready for indexing.
 *
 * @param text the summary and tags on the first line, then the body
 * @param words its terms, with those of the first line repeated to give them weight
 */
record Analysis(String key, String text, List<Word> words, int length, WordPairs pairs) {
    private static final String STAGE = "Indexing words";
    private static final int ITEMS_PER_THREAD = 200;

    /**
     * Reads and analyses items, on several cores when there are many. Each thread makes its own sink. Items whose text
     * has vanished are left out.
     */
    static void ofAll(List<Searchable> items, Progress progress, Supplier<IOConsumer<Analysis>> sinks)
            throws IOException {
        Parallel<Searchable> parallel = new Parallel<>(items, () -> {
            Words splitter = new Words();
            IOConsumer<Analysis> sink = sinks.get();
            return item -> {
                Optional<SearchText> text = item.text();
                if (text.isPresent()) {
                    sink.accept(of(item.key(), text.get(), splitter));
                }
            };
        });
        parallel.run(items.size() / ITEMS_PER_THREAD, count -> progress.report(STAGE, count, items.size()));
        progress.report(STAGE, items.size(), items.size());
    }

    private static Analysis of(String key, SearchText source, Words splitter) {
        String text = flatten(source);
        List<Word> words = new ArrayList<>(splitter.of(text.substring(0, bodyStart(text))));
        List<Word> head = List.copyOf(words);
        words.addAll(splitter.of(text.substring(bodyStart(text))));
        WordPairs pairs = WordPairs.of(words);
        words.addAll(head);
        int length = 0;
        for (Word word : words) {
            length += word.role() == Word.Role.WHOLE ? 0 : 1;
        }
        return new Analysis(key, text, words, length, pairs);
    }

    static String flatten(SearchText source) {
        String tags = source.tags().isEmpty() ? "" : " [" + String.join(", ", source.tags()) + "]";
        return Folding.compose((source.summary() + tags).replace('\n', ' ') + "\n" + source.body());
    }

    static int bodyStart(String text) {
        return text.indexOf('\n') + 1;
    }
}
