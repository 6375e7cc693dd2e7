package dev.repomem;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.system.Subprocess;
import dev.repomem.testing.ServerProcess;
import dev.repomem.testing.TestRepo;
import dev.repomem.testing.WithForge;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class PrePushIT extends WithForge {
    @Test
    void aCredentialIsPushedOnlyToAPrivateRemoteEvenIfItsEntryWasDeleted() throws IOException {
        Subprocess.Result init = Subprocess.run(
                repo.environment(),
                List.of(ServerProcess.LAUNCHER.toString(), "init", "--git-hooks"),
                Duration.ofMinutes(4));
        assertThat(init.exitCode()).as(init.text() + init.errors()).isZero();
        TestRepo safe = forge.addRemote(repo, "private");
        agent.write("Harmless");
        repo.git("branch", "harmless");
        String id = agent.write("Deploy with " + TOKEN);
        String commit = repo.git("rev-parse", "--short=7", "HEAD");
        agent.call("delete", "id", id);
        TestRepo open = forge.addRemote(repo, "public");

        repo.git("push", "private", "main");
        repo.git("push", "public", "harmless");
        Subprocess.Result refused = repo.tryGit("push", "public", "main");

        assertThat(refused.succeeded()).isFalse();
        assertThat(refused.errors())
                .contains("Push refused", "acme/public is public", commit + " .memory/entries/", id)
                .doesNotContain(TOKEN);
        assertThat(objectsOf(open)).contains("Harmless").doesNotContain(TOKEN);
        assertThat(objectsOf(safe)).contains(TOKEN);
    }
}
