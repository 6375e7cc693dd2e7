package dev.repomem.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Starts a real JVM, on a jar that prints what it was given. */
class LauncherTest {
    private static Path probe;

    private LauncherFixture copy;

    @BeforeAll
    static void buildTheProbe(@TempDir Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("Rehearsal.java"), """
                package dev.repomem;

                public class Rehearsal {
                    public static void main(String[] arguments) throws Exception {
                        System.out.println(java.nio.file.Path.of(System.getProperty("repomem.root")).toRealPath());
                        System.out.println(String.join("|", arguments));
                        System.exit(Integer.getInteger("exit", 0));
                    }
                }

                class Main extends Rehearsal {}
                """);
        probe = folder.resolve("probe.jar");
        runTool("javac", "-proc:none", "-cp", folder.toString(), "-d", folder.toString(), source.toString());
        runTool("jar", "cf", probe.toString(), "-C", folder.toString(), "dev");
    }

    @BeforeEach
    void install(@TempDir Path folder) throws IOException {
        copy = new LauncherFixture(folder);
        Files.copy(probe, copy.root.resolve("repomem.jar"));
    }

    @ParameterizedTest
    @CsvSource({
        "LC_ALL, C",
        "LC_ALL, xx_XX.UTF-8",
        "JAVA_HOME, ''",
        "JAVA_HOME, /nowhere",
        "JAVA_TOOL_OPTIONS, -XX:+UseG1GC -verbose:gc",
        "JDK_JAVA_OPTIONS, -XX:+UseParallelGC",
        "_JAVA_OPTIONS, -XX:+UseG1GC",
        "REPOMEM_JAVA_OPTS, -Xmx64m -XX:+UseParallelGC"
    })
    void argumentsArriveWholeAndStdoutHoldsNothingElse(String variable, String value) throws IOException {
        copy.sandbox.set(variable, value);

        Subprocess.Result result = copy.run("é *", "", "$HOME");

        assertThat(result.text()).as(result.errors()).isEqualTo(copy.root + "\né *||$HOME");
    }

    @Test
    void theRootIsFoundThroughLinksAndRelativePaths() throws IOException {
        Subprocess.Result result = copy.shell("""
                cd .. && ln -s m*/bin folder && ln -s folder/repomem first && mkdir deep && ln -s ../first deep/second
                deep/second && cd folder && sh repomem""");

        assertThat(result.text().lines().filter(line -> !line.isEmpty()))
                .containsExactly(copy.root.toString(), copy.root.toString());
        assertThat(result.errors()).isEmpty();
    }

    @Test
    void anAgentsHookAlwaysSucceedsAndEverythingElseKeepsItsExitCode() throws IOException {
        copy.sandbox.set("REPOMEM_JAVA_OPTS", "-Dexit=3");
        assertThat(exitCodes()).containsExactly(0, 0, 3, 3);

        copy.sandbox.set("REPOMEM_JAVA_OPTS", "-Xmx1k");
        assertThat(exitCodes()).containsExactly(0, 0, 1, 1);
        assertThat(copy.run("hook", "claude").text()).isEmpty();

        copy.sandbox.set("JAVA_HOME", "");
        copy.sandbox.set("PATH", "/nowhere");
        assertThat(exitCodes()).containsExactly(0, 0, 1, 1);
    }

    @Test
    void javaIsTheFirstNewEnoughOfJavaHomeTheRecordedOneAndThePath() throws IOException {
        Path old = copy.standInJava("old", "1.8.0_402", "echo old");
        Path onPath = copy.standInJava("on path", "21.0.1", "echo on path");
        Path recorded = Files.writeString(
                copy.root.resolve("java-home"), copy.standInJava("recorded", "17", "echo recorded") + "\n");
        copy.sandbox.set("PATH", old + "/bin:" + onPath + "/bin");

        copy.sandbox.set(
                "JAVA_HOME", copy.standInJava("chosen", "25-ea", "echo chosen").toString());
        assertThat(copy.run().text()).isEqualTo("chosen");
        copy.sandbox.set("JAVA_HOME", old.toString());
        assertThat(copy.run().text()).isEqualTo("recorded");
        Files.delete(recorded);
        assertThat(copy.run().text()).isEqualTo("on path");
        copy.sandbox.set("PATH", old + "/bin");
        assertThat(copy.run().errors()).contains("found no Java 17 or newer", "is Java 1.8.0_402");
    }

    @Test
    void aVersionManagersShimLeadsToItsJava() throws IOException {
        copy.sandbox.standIn("java", "exec '" + System.getProperty("java.home") + "/bin/java' \"$@\"");
        copy.sandbox.set("JAVA_HOME", "");

        assertThat(copy.run("--print-java-command").text())
                .startsWith(System.getProperty("java.home") + "/bin/java\n")
                .endsWith("-cp\n" + copy.root.resolve("repomem.jar") + "\ndev.repomem.Main");
    }

    @Test
    void theJvmTakesTheLaunchersPlace() throws IOException {
        copy.sandbox.set("JAVA_HOME", copy.standInJava("jdk", "17", "echo $$").toString());

        List<String> ids =
                copy.shell("echo $$; exec bin/repomem serve").text().lines().toList();

        assertThat(ids).containsExactly(ids.get(0), ids.get(0));
    }

    @Test
    void classesComeFromTheCdsArchiveOnceItIsMade() throws IOException {
        // Java 17 archives no class of a jar whose path has a space or an accent.
        Subprocess.Result made = copy.shell("cp -Rp . ../plain && ../plain/bin/repomem --make-cds");
        assertThat(made.exitCode()).as(made.errors()).isZero();
        assertThat(made.text()).isEmpty();

        copy.sandbox.set("REPOMEM_JAVA_OPTS", "-Xlog:class+load:stderr");
        assertThat(copy.shell("../plain/bin/repomem")
                        .errors()
                        .lines()
                        .filter(line -> line.contains("dev.repomem.Rehearsal")))
                .singleElement()
                .asString()
                .contains("shared objects file");
    }

    private List<Integer> exitCodes() throws IOException {
        return List.of(
                copy.run("hook", "claude").exitCode(),
                copy.run("-C", "hook", "hook", "cursor").exitCode(),
                copy.run("hook", "git-pre-push").exitCode(),
                copy.run("search", "hook", "claude").exitCode());
    }

    private static void runTool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
