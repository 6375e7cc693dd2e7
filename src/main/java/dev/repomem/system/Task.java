package dev.repomem.system;

import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Work that runs beside its caller, on a daemon thread of its own. */
public final class Task<T> {
    private final FutureTask<T> future;

    private Task(FutureTask<T> future) {
        this.future = future;
    }

    public static <T> Task<T> start(String name, Supplier<T> work) {
        FutureTask<T> future = new FutureTask<>(work::get);
        daemon(name, future).start();
        return new Task<>(future);
    }

    /** Returns a pool that makes daemon threads as it needs them. */
    public static ExecutorService pool(String name) {
        return Executors.newCachedThreadPool(work -> daemon(name, work));
    }

    /** Returns a thread, not yet started, that does not keep the process alive. */
    public static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, "repomem-" + name);
        thread.setDaemon(true);
        return thread;
    }

    /** Waits for the result. An interrupted caller gets none, and stays interrupted. */
    public Optional<T> await() {
        try {
            return Optional.of(future.get());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
        }
    }
}
