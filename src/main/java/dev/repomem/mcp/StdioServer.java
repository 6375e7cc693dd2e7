package dev.repomem.mcp;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves one client over a pair of streams, one JSON-RPC message to a line. */
public final class StdioServer {
    private static final long QUEUE_BYTES = 16 << 20;
    private static final Duration ROOTS_PATIENCE = Duration.ofSeconds(2);
    private static final Duration PARENT_CHECK_INTERVAL = Duration.ofMillis(500);
    private static final Duration LAST_CALL_LIMIT = Duration.ofSeconds(3);
    private static final Duration LAST_REPLY_LIMIT = Duration.ofMillis(500);

    private final Optional<ProcessHandle> parent = ProcessHandle.current().parent();
    private final CompletableFuture<@Nullable Void> inputEnded = new CompletableFuture<>();
    private final RequestHandler handler;
    private final Lane calls;
    private final Lane output;
    private final MessageWriter writer;
    private final ClientRoots roots;

    private StdioServer(Toolbox toolbox, String version, OutputStream out) {
        ObjectMapper mapper = new ProtocolMapper();
        handler = new RequestHandler(toolbox, version, mapper);
        calls = Lane.start("repomem-tools", QUEUE_BYTES);
        output = Lane.start("repomem-output", QUEUE_BYTES);
        writer = new MessageWriter(mapper, output, out);
        roots = new ClientRoots(id -> writer.request(id, McpSchema.METHOD_ROOTS_LIST), ROOTS_PATIENCE);
    }

    /**
     * Returns when the input has ended and every reply is written. Closes neither stream.
     *
     * <p>It ends early when the output breaks, when the parent process dies while the input is open, or when the JVM is
     * told to end. The call in hand then gets a few seconds to finish, and those that wait are dropped.
     *
     * @throws IOException if either stream fails
     */
    public static void serve(Toolbox toolbox, String version, InputStream in, OutputStream out) throws IOException {
        new StdioServer(toolbox, version, out).run(new MessageReader(in));
    }

    private void run(MessageReader messages) throws IOException {
        Thread onSignal = new Thread(this::stop, "repomem-stop");
        Runtime.getRuntime().addShutdownHook(onSignal);
        // A read cannot be interrupted, so it happens on a thread that can be left behind.
        Thread reader = new Thread(() -> read(messages), "repomem-input");
        reader.setDaemon(true);
        reader.start();
        try {
            awaitEnd();
        } finally {
            stop();
            try {
                Runtime.getRuntime().removeShutdownHook(onSignal);
            } catch (IllegalStateException alreadyRunning) {
                // The JVM is ending.
            }
        }
    }

    private void read(MessageReader messages) {
        try {
            for (Message message = messages.next(); message != null; message = messages.next()) {
                dispatch(message);
            }
            inputEnded.complete(null);
        } catch (IOException | RuntimeException | Error e) {
            inputEnded.completeExceptionally(e);
        } finally {
            roots.inputEnded();
            calls.close();
        }
    }

    private void dispatch(Message message) {
        if (message instanceof Message.Request request) {
            accept(request);
        } else if (message instanceof Message.Response response) {
            roots.receive(response);
        } else if (message instanceof Message.Invalid invalid) {
            writer.error(invalid.id(), invalid.code(), invalid.problem());
        } else if (message instanceof Message.Notification notification
                && (notification.method().equals(McpSchema.METHOD_NOTIFICATION_INITIALIZED)
                        || notification.method().equals(McpSchema.METHOD_NOTIFICATION_ROOTS_LIST_CHANGED))) {
            roots.refresh();
        }
    }

    private void accept(Message.Request request) {
        if (request.method().equals(McpSchema.METHOD_TOOLS_CALL)) {
            Supplier<List<Path>> rootsNow = roots.current();
            calls.add(request.weight(), () -> writer.reply(request.id(), handler.answer(request, rootsNow)));
            return;
        }
        if (request.method().equals(McpSchema.METHOD_INITIALIZE)) {
            roots.initialize(request.params());
        }
        writer.reply(request.id(), handler.answer(request, List::of));
    }

    private void awaitEnd() throws IOException {
        if (awaitUnlessOrphaned(CompletableFuture.anyOf(calls.ended(), output.ended()))) {
            output.close();
            awaitUnlessOrphaned(output.ended());
            await(inputEnded, Duration.ZERO);
        }
    }

    /** Once the input has ended the parent no longer matters: what it asked for is done even if it does not stay. */
    private boolean awaitUnlessOrphaned(Future<?> end) throws IOException {
        while (!await(end, PARENT_CHECK_INTERVAL)) {
            if (!inputEnded.isDone() && isOrphan()) {
                return false;
            }
        }
        return true;
    }

    /** Looks for a new parent, since a dead one still counts as alive until its own parent has collected it. */
    private boolean isOrphan() {
        return !parent.map(ProcessHandle::pid)
                .equals(ProcessHandle.current().parent().map(ProcessHandle::pid));
    }

    private void stop() {
        calls.abandon();
        awaitQuietly(calls.ended(), LAST_CALL_LIMIT);
        output.close();
        awaitQuietly(output.ended(), LAST_REPLY_LIMIT);
    }

    private static void awaitQuietly(Future<?> end, Duration limit) {
        try {
            await(end, limit);
        } catch (IOException e) {
            // Either serve() reports it already, or nobody is left to hear of it.
        }
    }

    /** Tells whether the end came within the limit, and throws if that end is a failure. */
    private static boolean await(Future<?> end, Duration limit) throws IOException {
        try {
            end.get(limit.toMillis(), TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException e) {
            return false;
        } catch (ExecutionException e) {
            throw new IOException("The connection to the MCP client failed: " + e.getCause(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The MCP server was interrupted");
        }
    }
}
