package dev.repomem.system;

import java.util.Optional;
import java.util.concurrent.ExecutionException;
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
        Thread thread = new Thread(future, "repomem-" + name);
        thread.setDaemon(true);
        thread.start();
        return new Task<>(future);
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
