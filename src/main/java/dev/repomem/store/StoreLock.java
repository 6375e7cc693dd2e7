package dev.repomem.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.repomem.system.DurableFiles;
import dev.repomem.system.UserError;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Lets one writer at a time change a store, across threads and processes.
 *
 * <p>The system drops the lock when its process dies, so a killed writer blocks nobody and the file is never deleted.
 * Such locks belong to the whole process, and closing any channel to the file drops them; so threads first take turns
 * among themselves.
 */
final class StoreLock implements Closeable {
    private static final long PATIENCE_SECONDS = 45;
    private static final Map<Path, Semaphore> TURNS = new ConcurrentHashMap<>();

    private final Semaphore turn;
    private final AsynchronousFileChannel channel;

    private StoreLock(Semaphore turn, AsynchronousFileChannel channel) {
        this.turn = turn;
        this.channel = channel;
    }

    static StoreLock acquire(Path file) throws IOException {
        DurableFiles.createPrivateFolder(DurableFiles.folderOf(file));
        Semaphore turn = TURNS.computeIfAbsent(file, path -> new Semaphore(1, true));
        try {
            if (!turn.tryAcquire(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                throw new TimeoutException();
            }
            return lock(file, turn);
        } catch (TimeoutException e) {
            throw new UserError("Another repomem has been writing to this memory for " + PATIENCE_SECONDS
                            + " seconds, so nothing was changed")
                    .withHint("It may be waiting for a signing key or a commit-msg hook. Try again when it is done.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for " + file);
        } catch (ExecutionException e) {
            throw new IOException("Cannot lock " + file + ": " + e.getMessage(), e);
        }
    }

    private static StoreLock lock(Path file, Semaphore turn)
            throws IOException, InterruptedException, ExecutionException, TimeoutException {
        AsynchronousFileChannel channel = null;
        boolean locked = false;
        try {
            channel = AsynchronousFileChannel.open(file, CREATE, WRITE);
            if (channel.tryLock() == null) {
                // Waiting in the kernel, unlike polling, gets a turn even beside a writer that never pauses.
                channel.lock().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            }
            locked = true;
            return new StoreLock(turn, channel);
        } finally {
            if (!locked) {
                release(turn, channel);
            }
        }
    }

    @Override
    public void close() throws IOException {
        release(turn, channel);
    }

    private static void release(Semaphore turn, @Nullable AsynchronousFileChannel channel) throws IOException {
        try {
            if (channel != null) {
                channel.close();
            }
        } finally {
            turn.release();
        }
    }
}
