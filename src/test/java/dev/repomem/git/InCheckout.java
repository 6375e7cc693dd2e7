package dev.repomem.git;

import dev.repomem.testing.Sandbox;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a repository to commit to, with a space and an accent in its path. */
abstract class InCheckout {
    Sandbox sandbox;
    TestRepo repo;
    Checkout checkout;

    @BeforeEach
    final void makeRepository(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        repo = sandbox.repo("my café");
        checkout = Checkout.of(repo);
    }
}
