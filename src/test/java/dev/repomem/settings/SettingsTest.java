package dev.repomem.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.InRepository;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest extends InRepository {
    private void team(String yaml) throws IOException {
        repo.write(".memory/config.yaml", yaml);
    }

    private void person(String yaml) throws IOException {
        Files.writeString(
                Files.createDirectories(sandbox.home().resolve(".repomem")).resolve("config.yaml"), yaml);
    }

    private Settings settings() {
        return new SettingsFiles(repo.environment(), repo.root().resolve(".memory")).current();
    }

    @ParameterizedTest
    @CsvSource({"off, auto", "auto, off", "no, on"})
    void eitherFileCanSwitchCommitsOffAndAVariableBeatsBoth(String ofTeam, String ofPerson) throws IOException {
        team("commit: " + ofTeam);
        person("commit: " + ofPerson);

        assertThat(agent.save("Only written")).contains("not committed: commit is off");
        sandbox.set("REPOMEM_COMMIT", "auto");
        shell().ok("write", "Committed");

        assertThat(repo.commitSubjects()).containsExactly("chore(memory): add Committed", "Start");
        shell().ok("commit");
        assertThat(repo.commitSubjects()).startsWith("chore(memory): add Only written");
    }

    @Test
    void aRunningServerFollowsAChangedSettingAndThePersonsBeatsTheTeams() throws IOException {
        agent.write("First");
        team("commit_prefix: 'docs:'\nsignoff: true\n");
        agent.write("Second");
        person("Commit-Prefix: 'note:'\n");
        agent.write("Third");

        assertThat(repo.commitSubjects()).startsWith("note: add Third", "docs: add Second", "chore(memory): add First");
        assertThat(repo.git("log", "-1", "--format=%b")).contains("Signed-off-by: Test User");
    }

    @Test
    void protectedBranchesAddUpAndSpareTheGlobalScope() throws IOException {
        team("protected_branches: [release/*]\n");
        person("protected_branches: main, trunk\n");

        assertThat(settings().protectedBranches()).containsExactly("main", "trunk", "release/*");
        assertThat(agent.save("Mine", "scope", "global")).contains("\ncommitted ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"commit: [", "commit: never", "commit: {a: b}"})
    void aSettingThatCannotBeReadStopsTheCommitButNotTheWrite(String yaml) throws IOException {
        team(yaml);

        assertThat(agent.save("Kept")).contains("saved ", "not committed: ");
        assertThat(shell().run("doctor").out()).contains("config.yaml:1: ");
    }

    @Test
    void theTeamCannotSetWhatIsAPersonsAndMistakesAreNamed() throws IOException {
        team("disable: true\nsession_budget: 90000\ncomit: off\nx-note: fine\n");

        assertThat(settings().hooksDisabled()).isFalse();
        assertThat(settings().sessionBudget()).isEqualTo(8_000);
        assertThat(settings().problems()).hasSize(3);
        assertThat(String.join("\n", settings().problems()))
                .contains(
                        ":1: 'disable' is ignored here", ":2: 'session_budget' must be", ":3: unknown setting 'comit'");
    }

    @Test
    void eitherFileStopsTheJournalAndOnlyAPersonNamesAChatModel() throws IOException {
        String model = "extraction_url: http://localhost:1\nextraction_model: m\nextraction_mission: Keep fixes\n";
        team("journal: off\n" + model);
        person("journal: on\n");

        assertThat(settings().upkeep().journal()).isFalse();
        assertThat(settings().extraction()).isEmpty();

        team("");
        person(model);

        assertThat(settings().upkeep().journal()).isTrue();
        assertThat(settings().extraction().orElseThrow().mission()).isEqualTo("Keep fixes");
    }

    @Test
    void aNewerFormatIsRefusedWithTheAdviceToUpgrade() throws IOException {
        team("format: 2\n");

        assertThat(agent.failure("write", "content", "Text")).contains("format 2", "Upgrade repomem");
        assertThat(agent.failure("read_lite")).contains("Upgrade repomem");
        assertThat(repo.memoryFiles()).containsExactly(".memory/config.yaml");
    }
}
