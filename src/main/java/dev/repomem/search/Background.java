package dev.repomem.search;

import dev.repomem.database.DatabaseException;
import dev.repomem.system.Task;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.lucene.util.IORunnable;
import org.jspecify.annotations.Nullable;

/** Runs one task at a time on a daemon thread. A task stops when its thread is interrupted. Thread-safe. */
final class Background implements Closeable {
    /** A short command has printed its answer and closed by then, so it never starts work that it cannot finish. */
    private static final int DELAY_MILLIS = 300;

    private static final long REST_NANOS = TimeUnit.SECONDS.toNanos(30);

    private @Nullable Thread thread;
    private volatile @Nullable Failure failure;

    private record Failure(String message, long atNanos) {}

    /** Starts a task, unless one is running or one has just failed. */
    synchronized void start(IORunnable task) {
        if (isRunning() || failure().isPresent()) {
            return;
        }
        thread = Task.daemon("catch-up", () -> run(task));
        thread.start();
    }

    synchronized boolean isRunning() {
        return thread != null && thread.isAlive();
    }

    /** Says why the last task failed, if that was a short while ago. */
    Optional<String> failure() {
        Failure last = failure;
        boolean recent = last != null && System.nanoTime() - last.atNanos() < REST_NANOS;
        return recent ? Optional.ofNullable(last).map(Failure::message) : Optional.empty();
    }

    /** Stops the task and waits for it. */
    @Override
    public synchronized void close() {
        if (thread != null) {
            thread.interrupt();
            try {
                thread.join();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        failure = null;
    }

    static void stopIfInterrupted() throws InterruptedIOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("Indexing was interrupted");
        }
    }

    static void pause(int millis) throws InterruptedIOException {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            stopIfInterrupted();
        }
    }

    private void run(IORunnable task) {
        try {
            pause(DELAY_MILLIS);
            task.run();
        } catch (IOException | RuntimeException e) {
            if (e instanceof DatabaseException lost && lost.isOutage()) {
                // A search that could start the task again has found the database back, so there is no need to rest.
                return;
            }
            boolean isExplained = e instanceof IOException || e instanceof UncheckedIOException;
            failure = new Failure(isExplained ? String.valueOf(e.getMessage()) : e.toString(), System.nanoTime());
        }
    }
}
