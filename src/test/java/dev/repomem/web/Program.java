package dev.repomem.web;

import dev.repomem.system.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process that runs until it is closed. */
final class Program implements AutoCloseable {
    private final Path output;
    private final Process process;

    Program(Environment environment, String... command) throws IOException {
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
    String await(String pattern) throws IOException, InterruptedException {
        for (int tries = 0; tries < 6_000 && !process.waitFor(20, TimeUnit.MILLISECONDS); tries++) {
            Matcher found = Pattern.compile(pattern).matcher(Files.readString(output));
            if (found.find()) {
                return found.group(1);
            }
        }
        throw new AssertionError("It never printed " + pattern + ", but: " + Files.readString(output));
    }

    /** Asks it to stop, and tells whether it did. */
    boolean stop() throws InterruptedException {
        process.destroy();
        return process.waitFor(1, TimeUnit.MINUTES);
    }

    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }
}
