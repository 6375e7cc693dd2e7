package dev.repomem.setup;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import dev.repomem.system.Subprocess;
import dev.repomem.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The real {@code bin/repomem} in a scratch folder, around a jar and a Java of the test's choosing. */
final class LauncherFixture {
    static final Duration LIMIT = Duration.ofMinutes(2);

    final Sandbox sandbox;
    final Path root;
    final Path launcher;

    LauncherFixture(Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        root = sandbox.root().resolve("mé moire [1]");
        launcher = Files.createDirectories(root.resolve("bin")).resolve("repomem");
        Files.copy(Path.of("bin/repomem"), launcher, COPY_ATTRIBUTES);
    }

    /** Makes a JDK whose {@code java} is a script, and returns its home. */
    Path standInJava(String name, String version, String script) throws IOException {
        Path home = sandbox.root().resolve(name);
        Sandbox.script(home.resolve("bin/java"), script);
        Sandbox.script(home.resolve("bin/javac"), "");
        Files.writeString(home.resolve("release"), "IMPLEMENTOR=\"N/A\"\nJAVA_VERSION=\"" + version + "\"\n");
        return home;
    }

    Subprocess start(String... arguments) throws IOException {
        List<String> command = Stream.concat(Stream.of(launcher.toString()), Stream.of(arguments))
                .toList();
        return Subprocess.start(sandbox.environment(sandbox.root()), command, new byte[0]);
    }

    Subprocess.Result run(String... arguments) throws IOException {
        return start(arguments).await(LIMIT);
    }

    Subprocess.Result shell(String script) throws IOException {
        return Subprocess.run(sandbox.environment(root), List.of("/bin/sh", "-c", script), LIMIT);
    }

    /** Waits until a shell command, run in the launcher's root, succeeds. */
    void await(String condition) throws IOException {
        shell("until " + condition + "; do sleep 0.05; done");
    }
}
