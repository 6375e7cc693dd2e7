package dev.repomem.search;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOUtils;

/** Shares a list of jobs between the calling thread and a few helpers. */
final class Parallel<T> {
    private static final int MOST_THREADS = 4;

    private final List<T> jobs;
    private final Supplier<IOConsumer<T>> workers;
    private final AtomicInteger next = new AtomicInteger();

    /** Each thread makes its own worker. */
    Parallel(List<T> jobs, Supplier<IOConsumer<T>> workers) {
        this.jobs = jobs;
        this.workers = workers;
    }

    /**
     * Returns when every thread has ended. The first failure, or an interrupt, stops them all.
     *
     * @param started hears, on the calling thread, how many jobs have been started
     */
    void run(int threads, IntConsumer started) throws IOException {
        int cores = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
        List<Closeable> helpers = new ArrayList<>();
        for (int i = 1; i < Math.min(cores, threads); i++) {
            helpers.add(startHelper());
        }
        try {
            work(started);
        } finally {
            IOUtils.close(helpers);
        }
    }

    /** Returns what waits for the helper and throws its failure. */
    private Closeable startHelper() {
        CompletableFuture<Void> done = CompletableFuture.runAsync(
                () -> {
                    try {
                        work(count -> {});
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

    private void work(IntConsumer started) throws IOException {
        try {
            IOConsumer<T> worker = workers.get();
            for (int i = next.getAndIncrement(); i < jobs.size(); i = next.getAndIncrement()) {
                Background.stopIfInterrupted();
                started.accept(i);
                worker.accept(jobs.get(i));
            }
        } finally {
            next.set(jobs.size());
        }
    }
}
