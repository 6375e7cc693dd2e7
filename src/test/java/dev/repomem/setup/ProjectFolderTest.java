package dev.repomem.setup;

import static dev.repomem.setup.SetupFixture.findings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repomem.setup.Setup.Options;
import dev.repomem.setup.Setup.Report;
import dev.repomem.system.UserError;
import dev.repomem.testing.TestRepo;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectFolderTest {
    private SetupFixture machine;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        machine = new SetupFixture(folder);
    }

    @Test
    void aNewFolderBecomesARepositoryWithTheExampleAndNoCommit() throws IOException {
        Report report = machine.init(new Options(Path.of("new/demo"), true, false, false, List.of()));

        TestRepo demo = new TestRepo(machine.sandbox, machine.sandbox.root().resolve("new/demo"));
        assertThat(report.projectRoot()).isEqualTo(demo.root());
        assertThat(demo.status())
                .filteredOn(line -> line.startsWith("?? .memory/entries/"))
                .hasSize(12);
        assertThat(demo.git("rev-list", "--all")).isEmpty();
        Report again = machine.init(new Options(demo.root(), true, false, false, List.of()));
        assertThat(again.changes()).isEmpty();
        assertThat(again.checks()).isEqualTo(report.checks());
    }

    @Test
    void aDryRunListsWhatARealRunChangesAndTouchesNothing() throws IOException {
        Path demo = machine.sandbox.root().resolve("demo");

        Report dry = machine.init(new Options(demo, true, false, true, List.of()));

        assertThat(demo).doesNotExist();
        assertThat(machine.sandbox.home().toFile().list()).containsExactly(".gitconfig");
        assertThat(dry.changes())
                .isNotEmpty()
                .isEqualTo(machine.init(new Options(demo, true, false, false, List.of()))
                        .changes());
    }

    @Test
    void aSubfolderMeansItsRepository() throws IOException {
        Path api = machine.shop.write("api/Main.java", "").getParent();

        assertThat(machine.init(new Options(api, false, false, false, List.of()))
                        .projectRoot())
                .isEqualTo(machine.shop.root());
        assertThat(api.toFile().list()).containsExactly("Main.java");
    }

    @Test
    void theExampleNeverGoesToAnEnclosingProject() throws IOException {
        Path api = machine.shop.write("api/Main.java", "").getParent();
        Path demo = machine.shop.root().resolve("demo");

        assertThatThrownBy(() -> machine.init(new Options(api, true, false, false, List.of())))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("is part of the project");
        machine.init(new Options(demo, true, false, false, List.of()));

        assertThat(demo.resolve(".git")).isDirectory();
        assertThat(machine.shop.status()).containsExactly("?? api/Main.java", "?? demo/");
    }

    @Test
    void theExampleIsNotMixedIntoARealMemory() throws IOException {
        Path own = machine.shop.write(".memory/entries/own.yml", "content: Real\n");

        Report report = machine.init(new Options(machine.shop.root(), true, false, false, List.of()));

        assertThat(findings(report.checks(), Check.State.WARNING)).anyMatch(text -> text.contains("left out"));
        assertThat(own.getParent().toFile().list()).containsExactly("own.yml");
    }

    @ParameterizedTest
    @CsvSource({"home, is your home folder", "., holds your home folder", "shop/README.md/x, is not a folder"})
    void whatCannotBeAProjectIsRefusedBeforeAnythingChanges(String folder, String cause) {
        assertThatThrownBy(() -> machine.init(new Options(Path.of(folder), false, false, false, List.of())))
                .isInstanceOf(UserError.class)
                .hasMessageContaining(cause);
        assertThat(machine.sandbox.home().toFile().list()).containsExactly(".gitconfig");
    }

    @Test
    void aRepositoryOfDotFilesIsNotTakenForTheProject() throws IOException {
        machine.sandbox.emptyRepo("home");
        Path project = Files.createDirectory(machine.sandbox.home().resolve("project"));

        assertThat(machine.init(new Options(project, false, false, false, List.of()))
                        .projectRoot())
                .isEqualTo(project);
        assertThat(project.resolve(".git")).isDirectory();
    }

    @Test
    void withoutGitNothingIsInstalled() {
        machine.sandbox.set("PATH", machine.sandbox.home().toString());

        assertThatThrownBy(machine::init).isInstanceOf(UserError.class).hasMessageContaining("git is not installed");
        assertThat(machine.command).doesNotExist();
    }
}
