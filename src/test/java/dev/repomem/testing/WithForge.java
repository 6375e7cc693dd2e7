package dev.repomem.testing;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Adds a stand-in forge to the repository, and fake credentials that are put together at run time. */
public abstract class WithForge extends InRepository {
    protected static final String TOKEN = "gh" + "p_" + "Zk3Tq9Lw".repeat(4) + "u7Xc";
    protected static final String PASSWORD = "Walrus" + "-Tulip" + 47 + "!";

    protected FakeForge forge;

    @BeforeEach
    final void startForge() throws IOException {
        forge = new FakeForge(sandbox);
        agent = new Agent(repo.environment(), clock);
    }

    @AfterEach
    final void stopForge() {
        forge.close();
    }

    /** Returns the files in the sandbox that hold a value in any letter case, in their text or their name. */
    protected final List<Path> filesHolding(String value) throws IOException {
        String wanted = value.toLowerCase(Locale.ROOT);
        List<Path> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(sandbox.root())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String text = file + new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1);
                if (text.toLowerCase(Locale.ROOT).contains(wanted)) {
                    found.add(file);
                }
            }
        }
        return found;
    }

    protected static String objectsOf(TestRepo repository) throws IOException {
        return repository.git("cat-file", "--batch-all-objects", "--batch");
    }
}
