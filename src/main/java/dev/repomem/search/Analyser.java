package dev.repomem.search;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOUtils;

/** Reads and analyses items, on several cores when there are many. Items whose text has vanished are left out. */
final class Analyser {
    static final String STAGE = "Indexing words";

    private static final int ITEMS_PER_THREAD = 200;
    private static final int MOST_THREADS = 4;

    private final List<? extends Searchable> items;
    private final AtomicInteger next = new AtomicInteger();

    private Analyser(List<? extends Searchable> items) {
        this.items = items;
    }

    /** Hands every analysis to a sink, of which each thread makes its own, and returns when all threads are done. */
    static void analyse(List<? extends Searchable> items, Progress progress, Supplier<IOConsumer<Analysis>> sinks)
            throws IOException {
        Analyser analyser = new Analyser(items);
        int cores = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
        List<Closeable> helpers = new ArrayList<>();
        for (int i = 1; i < Math.min(cores, items.size() / ITEMS_PER_THREAD); i++) {
            helpers.add(analyser.startHelper(sinks));
        }
        try {
            analyser.work(sinks.get(), progress);
        } finally {
            IOUtils.close(helpers);
        }
        progress.report(STAGE, items.size(), items.size());
    }

    /** Returns what waits for the helper and throws its failure. */
    private Closeable startHelper(Supplier<IOConsumer<Analysis>> sinks) {
        CompletableFuture<Void> done = CompletableFuture.runAsync(
                () -> {
                    try {
                        work(sinks.get(), Progress.NONE);
                    } catch (IOException e) {
                        throw new CompletionException(e);
                    }
                },
                task -> new Thread(task, "repomem-index").start());
        return () -> {
            try {
                done.join();
            } catch (CompletionException e) {
                throw IOUtils.rethrowAlways(e.getCause());
            }
        };
    }

    private void work(IOConsumer<Analysis> sink, Progress progress) throws IOException {
        Words words = new Words();
        try {
            for (int i = next.getAndIncrement(); i < items.size(); i = next.getAndIncrement()) {
                progress.report(STAGE, i, items.size());
                Optional<SearchText> text = items.get(i).text();
                if (text.isPresent()) {
                    sink.accept(Analysis.of(items.get(i).key(), text.get(), words));
                }
            }
        } finally {
            // After a failure, the other threads stop too.
            next.set(items.size());
        }
    }
}
