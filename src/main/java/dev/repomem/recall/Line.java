package dev.repomem.recall;

import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.store.Layout;
import dev.repomem.system.Release;
import dev.repomem.system.Wire;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/**
 * Either end of a connection between a hook and a server, on which nothing waits for ever.
 *
 * <p>The hook sends its {@link #terms} and one question. The server accepts at once, or hangs up if its own terms
 * differ, and then sends the answer.
 */
final class Line implements Closeable {
    /** Raise the number whenever the messages change. */
    static final String PROTOCOL = "hooks 1 of " + Release.version();

    private static final int MOST_BYTES = 2 << 20;
    private static final int SEND_MILLIS = 500;

    private final SocketChannel channel;
    private final Selector selector;

    /** The channel stays the caller's to close. */
    Line(SocketChannel channel) throws IOException {
        this.channel = channel;
        channel.configureBlocking(false);
        this.selector = Selector.open();
    }

    /** Returns the folder in which each server of a project leaves a file with its socket's path. */
    static Path addressesOf(Place.Project project) {
        return Layout.project(project.tree()).cache().resolve("servers");
    }

    /** Returns what both ends must agree on to give the same answer. Hosts start them with different variables. */
    static String terms(Memory memory) {
        return memory.settings().semantic().getClass().getName() + memory.roots();
    }

    void send(Wire.Writer message) throws IOException {
        byte[] bytes = message.finish();
        ByteBuffer buffer = ByteBuffer.allocate(Integer.BYTES + bytes.length);
        buffer.putInt(bytes.length).put(bytes).flip();
        long deadline = deadlineIn(SEND_MILLIS);
        for (channel.write(buffer); buffer.hasRemaining(); channel.write(buffer)) {
            await(SelectionKey.OP_WRITE, deadline);
        }
    }

    Wire.Reader receive(int patienceMillis) throws IOException {
        long deadline = deadlineIn(patienceMillis);
        int length = fill(Integer.BYTES, deadline).getInt(0);
        if (length < 0 || length > MOST_BYTES) {
            throw new IOException("A message of " + length + " bytes is not one of ours");
        }
        return new Wire.Reader(fill(length, deadline).array());
    }

    @Override
    public void close() throws IOException {
        selector.close();
    }

    private ByteBuffer fill(int length, long deadline) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(length);
        while (buffer.hasRemaining()) {
            int count = channel.read(buffer);
            if (count < 0) {
                throw new EOFException("The other end has hung up");
            }
            if (count == 0) {
                await(SelectionKey.OP_READ, deadline);
            }
        }
        return buffer;
    }

    private void await(int operation, long deadline) throws IOException {
        long millis = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
        if (millis <= 0) {
            throw new SocketTimeoutException("The other end is too slow");
        }
        channel.register(selector, operation);
        selector.select(millis);
        selector.selectedKeys().clear();
    }

    private static long deadlineIn(int millis) {
        return System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    }
}
