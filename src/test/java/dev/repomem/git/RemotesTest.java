package dev.repomem.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.repomem.testing.Sandbox;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemotesTest {
    private TestRepo repo;
    private Remotes remotes;

    @BeforeEach
    void makeRepository(@TempDir Path folder) throws IOException {
        repo = new Sandbox(folder).emptyRepo("shop");
        remotes = new Remotes(Checkout.git(repo));
    }

    @Test
    void settingsWithoutAUrlAreNoRemote() throws IOException {
        repo.git("config", "--global", "remote.origin.prune", "true");
        repo.git("config", "branch.main.remote", ".");
        repo.git("config", "branch.old.remote", "gone");

        assertThat(remotes.urls()).isEmpty();
    }

    @Test
    void listsEveryUrlAsGitRewritesIt() throws IOException {
        repo.git("config", "url./fetch/.insteadOf", "short:");
        repo.git("config", "url./push/.pushInsteadOf", "short:");
        repo.git("remote", "add", "origin", "short:a");
        repo.git("config", "remote.origin.partialCloneFilter", "blob:none");
        repo.git("remote", "add", "team/mirror", "/first");
        repo.git("config", "--add", "remote.team/mirror.url", "/second one");
        repo.git("config", "remote.team/mirror.pushurl", "/third");
        repo.git("config", "branch.main.remote", "team/mirror");
        repo.git("config", "branch.main.pushRemote", "short:b");
        repo.git("config", "remote.pushDefault", "../default");
        repo.git("config", "--global", "remote.everywhere.url", "/global");

        assertThat(remotes.urls())
                .containsExactly(
                        "../default",
                        "/fetch/a",
                        "/fetch/b",
                        "/first",
                        "/global",
                        "/push/a",
                        "/push/b",
                        "/second one",
                        "/third");
    }

    @Test
    void refusesAUrlThatCannotBeListedOnOneLine() throws IOException {
        repo.git("remote", "add", "origin", "/first\n/second");

        assertThatIOException().isThrownBy(remotes::urls);
    }
}
