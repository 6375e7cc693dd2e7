package dev.repomem.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.Environment;
import dev.repomem.system.Subprocess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A git command that answers requests one at a time, until its input is closed or its time is up. For one thread. */
final class Conversation implements AutoCloseable {
    private final Process process;
    private final Duration limit;
    private final CompletableFuture<Boolean> timedOut = new CompletableFuture<>();

    @SuppressWarnings("FutureReturnValueIgnored") // Asking a process to end cannot fail.
    Conversation(Environment environment, List<String> arguments, Duration limit) throws IOException {
        this.process = Subprocess.launch(environment, Git.joined(List.of("git"), arguments));
        this.limit = limit;
        timedOut.completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS)
                .thenAccept(late -> {
                    if (late) {
                        Subprocess.stop(process);
                    }
                });
    }

    /** Sends a line and returns the first line of the answer. */
    String ask(String request) throws IOException {
        try {
            process.getOutputStream().write((request + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        } catch (IOException gone) {
            throw ended();
        }
        return readLine();
    }

    String readLine() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        InputStream answers = process.getInputStream();
        for (int next = answers.read(); next != '\n'; next = answers.read()) {
            if (next < 0) {
                throw ended();
            }
            line.write(next);
        }
        return line.toString(UTF_8);
    }

    byte[] read(int count) throws IOException {
        byte[] bytes = new byte[count];
        if (process.getInputStream().readNBytes(bytes, 0, count) < count) {
            throw ended();
        }
        return bytes;
    }

    /** Returns once git has ended, and so holds no lock. */
    @Override
    public void close() {
        try (InputStream answers = process.getInputStream()) {
            process.getOutputStream().close();
            answers.readAllBytes();
            process.getErrorStream().close();
        } catch (IOException gone) {
            // It ended before we did, and whoever asked last was told why.
        }
        timedOut.complete(false);
    }

    private IOException ended() throws IOException {
        if (timedOut.getNow(false)) {
            return new InterruptedIOException("git did not finish within " + limit.toMillis() + " ms");
        }
        return Git.failure(new String(process.getErrorStream().readAllBytes(), UTF_8));
    }
}
