package dev.repomem.recall;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class SwitchesTest extends InSession {
    private static final List<String> SWITCHES = List.of(
            "recall_at_start",
            "recall_on_prompt",
            "recall_on_files",
            "recall_on_failure",
            "guardrails",
            "save_reminder");

    @BeforeEach
    void addEntries() throws IOException {
        addExample();
        repo.entry("readme", "content: The README is generated\nfiles: [README.md]\n");
    }

    @ParameterizedTest
    @FieldSource("SWITCHES")
    void eachSwitchSilencesItsOwnMomentAndNoOther(String key) throws IOException {
        repo.write(".memory/config.yaml", key + ": off\n");

        assertThat(silenced()).containsExactly(key);
    }

    @Test
    void aPersonCanSwitchOnWhatTheTeamSwitchedOffOrDisableAll() throws IOException {
        repo.write(".memory/config.yaml", "guardrails: off\ndisable: on\n");
        sandbox.set("REPOMEM_GUARDRAILS", "on");
        assertThat(silenced()).isEmpty();

        session = "the next";
        sandbox.set("REPOMEM_DISABLE", "1");
        assertThat(silenced()).isEqualTo(SWITCHES);
    }

    @Test
    void aMemoryInANewerFormatSaysSoAtTheStartAndThenKeepsQuiet() throws IOException {
        repo.write(".memory/config.yaml", "format: 99\n");

        assertThat(silenced()).isEqualTo(SWITCHES.subList(1, SWITCHES.size()));
        assertThat(start(Moment.Cause.COMPACTED)).contains("was not read").doesNotContain("- [");
    }

    @Test
    void hooksLeaveTheWorkTreeAloneAndKeepNoPromptOrCommand() throws IOException {
        List<String> before = repo.status();

        silenced();

        assertThat(repo.status()).isEqualTo(before);
        try (Stream<Path> files = Files.list(repo.root().resolve(".git/repomem/sessions"))) {
            assertThat(files).singleElement().satisfies(file -> {
                assertThat(Files.readString(file)).isNotEmpty().doesNotContain("flyway", "Elasticsearch", "mvnw");
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .isEqualTo("rw-------");
            });
        }
    }

    /** Plays a moment for each switch, and returns the switches of those that got no answer. */
    private List<String> silenced() throws IOException {
        List<Moment.Event> events = List.of(
                new Moment.Start(Moment.Cause.NEW),
                new Moment.Prompt("No, move product search to Elasticsearch"),
                read("README.md"),
                failed("./mvnw verify", "HikariPool-1 - Connection is not available, request timed out"),
                run("flyway repair"),
                new Moment.TurnEnd(false));
        List<String> silenced = new ArrayList<>();
        for (int i = 0; i < events.size(); i++) {
            if (respond(events.get(i)) instanceof Response.Silence) {
                silenced.add(SWITCHES.get(i));
            }
        }
        return silenced;
    }
}
