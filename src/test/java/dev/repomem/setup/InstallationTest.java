package dev.repomem.setup;

import static dev.repomem.setup.SetupFixture.failures;
import static dev.repomem.setup.SetupFixture.findings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.setup.Setup.Change;
import dev.repomem.setup.Setup.Report;
import dev.repomem.testing.Sandbox;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallationTest {
    private SetupFixture machine;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        machine = new SetupFixture(folder);
    }

    @Test
    void theCopyIsPrivateAndNeedsNoCheckout() throws IOException {
        Path copy = installedBy(machine.init());
        Files.move(machine.checkout, machine.sandbox.root().resolve("gone"));

        assertThat(machine.run(machine.command.toString(), "a b").text()).isEqualTo("v1 a b");
        assertThat(copy.resolve("lib").toFile().list()).containsExactly("used.jar");
        assertThat(copy.resolve("java-home")).hasContent(System.getProperty("java.home"));
        assertThat(PosixFilePermissions.toString(
                        Files.getPosixFilePermissions(machine.sandbox.home().resolve(".repomem"))))
                .isEqualTo("rwx------");
        assertThat(machine.initFrom(copy).changes()).isEmpty();
    }

    @Test
    void aDamagedCopyIsFoundAndMended() throws IOException {
        Path library = installedBy(machine.init()).resolve("lib/used.jar");

        Files.writeString(library, "us");
        assertThat(failures(machine.diagnose())).singleElement().asString().contains("has changed");
        Files.delete(library);
        assertThat(failures(machine.diagnose())).singleElement().asString().contains("lacks " + library);

        machine.init();
        assertThat(failures(machine.diagnose())).isEmpty();
    }

    @Test
    void upgradesRemoveOldCopiesButNotOneThatIsRunning() throws Exception {
        List<Path> copies = new ArrayList<>(List.of(installedBy(machine.init())));
        Process server = new ProcessBuilder(machine.command.toString(), "wait").start();
        try {
            assertThat(server.inputReader().readLine()).isEqualTo("waiting");
            for (int version = 2; version <= 5; version++) {
                Files.setLastModifiedTime(copies.get(version - 2), FileTime.fromMillis(version * 1000L));
                copies.add(installedBy(machine.initFrom(StandInDistribution.create(
                        machine.sandbox, "v" + version, StandInDistribution.WORKING_SERVER))));
            }

            assertThat(machine.run(machine.command.toString(), "now").text()).isEqualTo("v5 now");
            assertThat(copies).map(Files::exists).containsExactly(true, false, true, true, true);
        } finally {
            server.getOutputStream().close();
            server.waitFor();
        }
        assertThat(machine.initFrom(copies.get(4)).changes()).containsExactly(new Change(copies.get(0), "removed"));
    }

    @Test
    void someoneElsesCommandIsNeitherReplacedNorRun() throws IOException {
        Sandbox.script(machine.command, "touch ran");

        Report report = machine.init();

        assertThat(failures(report.checks())).singleElement().asString().contains("was left alone");
        assertThat(machine.command).content().contains("touch ran");
        assertThat(machine.shop.root().resolve("ran")).doesNotExist();
        assertThat(machine.shop.root().resolve(".mcp.json")).exists();
    }

    @Test
    void thePathCheckTellsMissingFromShadowedFromRight() throws IOException {
        assertThat(findings(machine.init().checks(), Check.State.WARNING))
                .singleElement()
                .asString()
                .contains("is not on the PATH");

        machine.sandbox.standIn("repomem", StandInDistribution.WORKING_SERVER);
        assertThat(findings(machine.diagnose(), Check.State.WARNING))
                .singleElement()
                .asString()
                .contains("comes first on the PATH");

        machine.sandbox.set(
                "PATH",
                machine.command.getParent() + ":"
                        + machine.shop.environment().variables().get("PATH"));
        assertThat(machine.diagnose()).allMatch(check -> check.state() == Check.State.OK);
    }

    private static Path installedBy(Report report) {
        assertThat(report.changes().get(0).what()).isEqualTo("installed");
        return report.changes().get(0).file();
    }
}
