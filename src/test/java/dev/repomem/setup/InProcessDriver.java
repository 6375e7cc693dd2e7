package dev.repomem.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.system.Subprocess;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.Shell;
import dev.repomem.testing.TestClock;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Stands in for {@code repomem} on a sandbox's PATH, and runs what git asks of it in this process. Git and the registered
 * command are real, and a merge does not wait for a JVM.
 */
public final class InProcessDriver implements AutoCloseable {
    private final Sandbox sandbox;
    private final Path requests;
    private final Path replies;
    private final Thread server = new Thread(this::serve, "merge-driver");
    private final AtomicInteger calls = new AtomicInteger();

    public InProcessDriver(Sandbox sandbox) throws IOException {
        this.sandbox = sandbox;
        requests = sandbox.root().resolve("requests");
        replies = sandbox.root().resolve("replies");
        Subprocess.run(
                sandbox.environment(sandbox.root()), List.of("mkfifo", "requests", "replies"), Duration.ofMinutes(1));
        sandbox.standIn("repomem", """
                printf '%s\\n' "$PWD" "$@" >"$HOME/../requests"
                { read -r code; cat; } <"$HOME/../replies"
                exit "$code"
                """);
        server.setDaemon(true);
        server.start();
    }

    /** Does the part of {@code init} that concerns merges. */
    public void register(TestRepo repo) {
        assertThat(new DriverRegistration(repo.root(), repo.environment()).install(new Changes(false)))
                .isEmpty();
    }

    public int calls() {
        return calls.get();
    }

    @Override
    public void close() throws IOException {
        Files.writeString(requests, "stop\n");
    }

    private void serve() {
        try {
            for (List<String> words = Files.readAllLines(requests);
                    words.size() > 1;
                    words = Files.readAllLines(requests)) {
                calls.incrementAndGet();
                Shell.Outcome outcome = new Shell(sandbox.environment(Path.of(words.get(0))), new TestClock())
                        .run(words.subList(1, words.size()).toArray(String[]::new));
                Files.writeString(replies, outcome.code() + "\n" + outcome.out());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
