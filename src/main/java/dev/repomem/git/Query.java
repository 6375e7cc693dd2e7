package dev.repomem.git;

import dev.repomem.system.Subprocess;
import dev.repomem.system.Task;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/**
 * A git command that only reads, and whose answer may be left uncollected. It gets a thread, because starting a process
 * blocks for longer than most commands then run.
 */
final class Query {
    private static final ExecutorService THREADS = Task.pool("git");

    private final Future<Subprocess.Result> result;

    Query(Git git, String... arguments) {
        this(git, Git.NO_INPUT, List.of(arguments));
    }

    Query(Git git, byte[] input, List<String> arguments) {
        result = THREADS.submit(() -> git.start(input, arguments).await(Git.LIMIT));
    }

    Subprocess.Result result() throws IOException {
        try {
            return result.get();
        } catch (ExecutionException e) {
            throw new IOException(e.getCause() instanceof IOException cause ? cause.getMessage() : e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("git was interrupted");
        }
    }

    /** Returns the result of a command that must succeed. */
    Subprocess.Result answer() throws IOException {
        return Git.checked(result());
    }
}
