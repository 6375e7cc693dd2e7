package dev.repomem.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process that runs until it is closed. */
public final class Program implements AutoCloseable {
    private final Path output;
    private final Process process;

    public Program(Environment environment, String... command) throws IOException {
        output = Files.createTempFile(environment.home(), "output", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(environment.workingDirectory().toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment.variables());
        process = builder.start();
    }

    /** Waits until it has printed something, and returns the pattern's group. */
    public String await(String pattern) throws IOException, InterruptedException {
        for (int tries = 0; tries < 6_000 && !process.waitFor(20, TimeUnit.MILLISECONDS); tries++) {
            Matcher found = Pattern.compile(pattern).matcher(output());
            if (found.find()) {
                return found.group(1);
            }
        }
        throw new AssertionError("It never printed " + pattern + ", but: " + output());
    }

    public Process process() {
        return process;
    }

    /** Returns all that it has printed so far, which may end inside a character. */
    public String output() throws IOException {
        return new String(Files.readAllBytes(output), UTF_8);
    }

    /** Asks it to stop, and tells whether it did. */
    public boolean stop() throws InterruptedException {
        process.destroy();
        return process.waitFor(1, TimeUnit.MINUTES);
    }

    /** Kills it and its children. */
    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }
}
