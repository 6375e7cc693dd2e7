package dev.repomem.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Agent;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class UsesTest extends InRepository {
    private String writeAndWait(String content, int days) {
        String id = agent.write(content);
        clock.advance(Duration.ofDays(days));
        return id;
    }

    @Test
    void anOpenedEntryRisesOnThisMachineOnlyAndFadesAgain() throws IOException {
        String old = writeAndWait("Alpha", 10);
        String newer = writeAndWait("Beta", 1);
        assertThat(agent.lite()).containsExactly(newer, old);

        agent.get(old);

        assertThat(Agent.ids(shell().ok("context"))).containsExactly(old, newer);
        assertThat(repo.git("status", "--porcelain")).isEmpty();
        assertThat(Agent.ids(new Shell(sandbox.cloneOf(repo, "clone")).ok("context")))
                .containsExactly(newer, old);
        String soon = writeAndWait("Gamma", 60);
        String late = agent.write("Delta");
        assertThat(agent.lite()).containsExactly(late, old, soon, newer);
    }

    @Test
    void useBreaksATieInSearchAndNoMore() {
        agent.write("Redis for queues");
        agent.write("Redis for caches");
        String weak = agent.write("Once we tried Redis for the sessions, among many other things that did not last");
        List<String> before = agent.search("redis");

        for (int i = 0; i < 5; i++) {
            agent.get(before.get(1));
            agent.get(weak);
        }

        assertThat(agent.search("redis")).containsExactly(before.get(1), before.get(0), weak);
    }

    @Test
    void aLongOrDamagedLogIsCompactedAndKeepsItsOrder() throws IOException {
        String often = writeAndWait("Alpha", 1);
        String once = writeAndWait("Beta", 1);
        Path log = Files.createDirectories(repo.root().resolve(".git/repomem/cache"))
                .resolve("uses");
        Files.writeString(log, "17x y\n\0\n" + (clock.instant().getEpochSecond() + " " + often + "\n").repeat(2_000));

        agent.get(once);

        assertThat(Files.readAllLines(log)).hasSize(2);
        assertThat(agent.lite()).containsExactly(often, once);
    }
}
