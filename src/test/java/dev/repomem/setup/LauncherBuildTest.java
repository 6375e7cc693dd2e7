package dev.repomem.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.system.Subprocess;
import dev.repomem.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When the launcher builds a checkout. Maven and Java are scripts; Maven waits while a file "hold" exists. */
class LauncherBuildTest {
    private LauncherFixture checkout;
    private Path builds;
    private Path jdk;

    @BeforeEach
    void checkOut(@TempDir Path folder) throws IOException {
        checkout = new LauncherFixture(folder);
        builds = checkout.root.resolve("builds");
        jdk = checkout.standInJava("jdk", "17", "echo ran; cat");
        checkout.sandbox.set("JAVA_HOME", jdk.toString());
        checkout.shell("mkdir -p src/main && touch -t 202001010000 pom.xml src/main/A.java src/main");
        Sandbox.script(checkout.root.resolve("mvnw"), """
                echo "$*" >>builds
                cat >/dev/null
                while [ -e hold ]; do sleep 0.05; done
                echo '[INFO] --- compiler:3:compile (default-compile) @ repomem ---'
                [ ! -e broken ] || { echo '[ERROR] A.java: no good'; exit 1; }
                touch target/repomem.jar""");
    }

    @Test
    void theFirstUseBuildsWithProgressOnStderrAndLeavesStdinToTheProgram() throws IOException {
        Subprocess.Result first = checkout.shell("echo request | bin/repomem serve");

        assertThat(first.text()).isEqualTo("ran\nrequest");
        assertThat(first.errors()).contains("building in", "compiling");
        assertThat(checkout.run("list").errors()).isEmpty();
        assertThat(builds).hasContent("-B -Dquick -Dmaven.test.skip=true package");
    }

    @Test
    void aNewerSourceIsBuiltByACommandButNeverByAHook() throws IOException {
        assertThat(checkout.run("hook", "claude").exitCode()).isZero();
        checkout.shell("mkdir target && touch -t 202101010000 target/repomem.jar && touch src/main/A.java");

        assertThat(checkout.run("hook", "claude").text()).isEqualTo("ran");
        assertThat(checkout.run("hook", "git-pre-push").text()).isEqualTo("ran");
        assertThat(builds).doesNotExist();
        checkout.run("list");
        assertThat(builds).content().hasLineCount(1);
    }

    @Test
    void aPluginOnTheAgentsPathRunsTheInstalledCopyUnlessItHasABuildOfItsOwn() throws IOException {
        Path installed = checkout.sandbox.root().resolve("installed");
        Sandbox.script(installed, "echo installed \"$@\"");
        new UserCommand(checkout.sandbox.home().resolve(".local/bin/repomem")).pointAt(installed);
        checkout.sandbox.set("CLAUDECODE", "1");
        String byName = "PATH=/usr/bin:/bin:$PWD/bin; repomem list";

        assertThat(checkout.shell(byName).text()).isEqualTo("installed list");
        assertThat(builds).doesNotExist();

        assertThat(checkout.run("list").text()).isEqualTo("ran");
        assertThat(checkout.shell(byName).text()).isEqualTo("ran");
    }

    @Test
    void aSecondStartWaitsForTheFirstOnesBuild() throws IOException {
        Path hold = Files.createFile(checkout.root.resolve("hold"));
        Subprocess first = checkout.start("list");
        try {
            checkout.await("[ -e builds ]");
            checkout.shell("bin/repomem list >second 2>&1 </dev/null &");
            checkout.await("grep -q waiting second");
        } finally {
            Files.delete(hold);
        }

        assertThat(first.await(LauncherFixture.LIMIT).text()).isEqualTo("ran");
        checkout.await("grep -qx ran second");
        assertThat(builds).content().hasLineCount(1);
    }

    @Test
    void aKilledBuildIsMadeAgainEvenIfItLeftAJar() throws IOException {
        checkout.shell("mkdir target && touch target/repomem.jar && ln -s $$ target/build.lock");

        assertThat(checkout.run("list").text()).isEqualTo("ran");
        assertThat(builds).content().hasLineCount(1);
    }

    @Test
    void aFailedBuildShowsItsErrorsAndDoesNotBlockTheNext() throws IOException {
        Path broken = Files.createFile(checkout.root.resolve("broken"));

        Subprocess.Result failed = checkout.run("list");

        assertThat(failed.exitCode()).isEqualTo(1);
        assertThat(failed.text()).isEmpty();
        assertThat(failed.errors()).contains("A.java: no good", "the build failed", "target/build.log");
        Files.delete(broken);
        assertThat(checkout.run("list").text()).isEqualTo("ran");
    }

    @Test
    void aJavaWithoutACompilerIsNamed() throws IOException {
        Files.delete(jdk.resolve("bin/javac"));

        assertThat(checkout.run("list").errors()).contains("building needs a JDK, and " + jdk);
    }
}
