package dev.repomem.cli;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Tells a thread that the JVM has been told to end, and holds the JVM back until that thread has closed this. */
final class StopSignal implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final CountDownLatch asked = new CountDownLatch(1);
    private final CompletableFuture<Boolean> done = new CompletableFuture<>();
    private final Thread hook = new Thread(this::holdBack, "repomem-stop");

    StopSignal() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    void await() {
        try {
            asked.await();
        } catch (InterruptedException e) {
            // Also a request to stop. With the flag left set, the closing that follows could wait for nothing.
        }
    }

    private void holdBack() {
        asked.countDown();
        done.completeOnTimeout(false, PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    }

    @Override
    public void close() {
        done.complete(true);
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyRunning) {
            // The JVM is ending.
        }
    }
}
