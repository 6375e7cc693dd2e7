package dev.repomem.testing;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a home folder, a repository called "shop" with one commit, and a server running in it. */
public abstract class InRepository {
    protected final TestClock clock = new TestClock();
    protected Sandbox sandbox;
    protected TestRepo repo;
    protected Agent agent;

    @BeforeEach
    final void makeRepository(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        repo = sandbox.repo("shop");
        agent = new Agent(repo.environment(), clock);
    }

    @AfterEach
    final void stopServer() throws IOException {
        agent.close();
    }

    protected final Shell shell() {
        return new Shell(repo.environment(), clock);
    }
}
