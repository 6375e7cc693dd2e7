package dev.repomem.mcp;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A thread that runs tasks in order, behind a queue that is bounded by the memory they hold. Thread-safe. */
final class Lane {
    interface Task {
        void run() throws IOException;
    }

    private record Waiting(Task task, long weight) {}

    private final long capacity;
    private final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
    private final Lock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final Queue<Waiting> queue = new ArrayDeque<>();
    private long load;
    private boolean closed;

    private Lane(long capacity) {
        this.capacity = capacity;
    }

    static Lane start(String threadName, long capacity) {
        Lane lane = new Lane(capacity);
        Thread thread = new Thread(lane::work, threadName);
        thread.setDaemon(true);
        thread.start();
        return lane;
    }

    /** Queues a task, waiting while the queue is full. A closed lane drops it. */
    void add(long weight, Task task) {
        lock.lock();
        try {
            while (load >= capacity && !closed) {
                changed.awaitUninterruptibly();
            }
            if (!closed) {
                queue.add(new Waiting(task, weight));
                load += weight;
                changed.signalAll();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Takes no more tasks; the lane ends after those that it has. */
    void close() {
        lock.lock();
        try {
            closed = true;
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    /** Drops the tasks that wait; the lane ends after the one in hand. */
    void abandon() {
        lock.lock();
        try {
            queue.clear();
            close();
        } finally {
            lock.unlock();
        }
    }

    /** Completes when the lane has ended. A task that throws ends it at once, with that failure. */
    CompletableFuture<@Nullable Void> ended() {
        return ended;
    }

    private void work() {
        try {
            for (Task task = take(); task != null; task = take()) {
                task.run();
                // An interrupt left behind would close the file channels of the next task.
                Thread.interrupted();
            }
            ended.complete(null);
        } catch (IOException | RuntimeException | Error e) {
            ended.completeExceptionally(e);
            abandon();
        }
    }

    private @Nullable Task take() {
        lock.lock();
        try {
            while (queue.isEmpty() && !closed) {
                changed.awaitUninterruptibly();
            }
            Waiting next = queue.poll();
            if (next == null) {
                return null;
            }
            load -= next.weight();
            changed.signalAll();
            return next.task();
        } finally {
            lock.unlock();
        }
    }
}
