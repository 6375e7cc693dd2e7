package dev.repomem.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Sandbox;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GitVersionTest {
    @ParameterizedTest
    @CsvSource({"1.99.0, WARNING", "2.9.5, WARNING", "2.33.8, WARNING", "2.34.0, OK", "2.39.5.windows.1, OK", "3.0, OK"
    })
    void aGitTooOldToCommitWithIsAWarning(String version, Check.State state, @TempDir Path folder) throws IOException {
        Sandbox sandbox = new Sandbox(folder);
        sandbox.standIn("git", "echo git version " + version);

        assertThat(GitVersion.check(sandbox.environment(folder)).state()).isEqualTo(state);
    }
}
