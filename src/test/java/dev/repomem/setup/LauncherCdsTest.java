package dev.repomem.setup;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When the launcher makes and uses the CDS archive. Java is a script; its rehearsal waits while "hold" exists. */
class LauncherCdsTest {
    private static final String JAVA = """
            cd "$HOME" || exit
            for word; do
                case $word in
                -XX:SharedArchiveFile=*) echo shared; exit ;;
                -XX:ArchiveClassesAtExit=*)
                    echo part >"${word#*=}"
                    echo rehearsal >>rehearsals
                    while [ -e hold ]; do sleep 0.05; done
                    [ ! -e broken ]; exit ;;
                esac
            done
            echo plain""";

    private LauncherFixture copy;
    private Path rehearsals;

    @BeforeEach
    void install(@TempDir Path folder) throws IOException {
        copy = new LauncherFixture(folder);
        rehearsals = copy.sandbox.home().resolve("rehearsals");
        copy.sandbox.set("JAVA_HOME", copy.standInJava("jdk", "17.0.1", JAVA).toString());
        copy.shell("touch -t 202101010000 repomem.jar");
    }

    @Test
    void aMissingArchiveIsMadeOnceWhileNobodyWaitsForIt() throws IOException {
        copy.sandbox.set("REPOMEM_AUTO_CDS", "");
        Path hold = Files.createFile(copy.sandbox.home().resolve("hold"));
        try {
            assertThat(copy.run("hook", "claude").text()).isEqualTo("plain");
            copy.await("[ -e \"$HOME/rehearsals\" ]");
            copy.run("--make-cds-unless-tried");
            copy.sandbox.set("REPOMEM_AUTO_CDS", "off");
            assertThat(copy.run("serve").text()).isEqualTo("plain");
        } finally {
            Files.delete(hold);
        }

        copy.await("! ls cds | grep -q log");
        assertThat(copy.run("serve").text()).isEqualTo("shared");
        assertThat(rehearsals).content().hasLineCount(1);
    }

    @Test
    void anArchiveIsUsedOnlyWithItsOwnJarAndJava() throws IOException {
        copy.run("--make-cds");
        copy.run("--make-cds");
        assertThat(copy.run().text()).isEqualTo("shared");
        assertThat(rehearsals).content().hasLineCount(1);

        assertThat(copy.shell("cp -Rp . ../moved && ../moved/bin/repomem").text())
                .isEqualTo("plain");
        assertThat(copy.shell("touch -t 202001010000 repomem.jar && bin/repomem")
                        .text())
                .isEqualTo("plain");
        assertThat(copy.shell("touch -t 202201010000 repomem.jar && bin/repomem")
                        .text())
                .isEqualTo("plain");
        assertThat(copy.shell("bin/repomem --make-cds && bin/repomem").text()).isEqualTo("shared");
        copy.standInJava("jdk", "17.0.2", JAVA);
        assertThat(copy.run().text()).isEqualTo("plain");
    }

    @Test
    void aFailingRehearsalLeavesNoArchiveAndIsTriedThreeTimesWithPauses() throws IOException {
        Files.createFile(copy.sandbox.home().resolve("broken"));

        copy.run("--make-cds-unless-tried");
        copy.run("--make-cds-unless-tried");
        assertThat(rehearsals).content().hasLineCount(1);
        for (int i = 0; i < 4; i++) {
            copy.shell("touch -t 202001010000 cds/*.log && bin/repomem --make-cds-unless-tried");
        }

        assertThat(rehearsals).content().hasLineCount(3);
        assertThat(copy.run("--make-cds").exitCode()).isEqualTo(1);
        assertThat(copy.root.resolve("cds").toFile().list()).allMatch(name -> name.endsWith(".log"));
        assertThat(copy.run().text()).isEqualTo("plain");
    }
}
