package dev.repomem.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A child process with a time limit. It runs without a shell, and shares neither our input nor our output. */
public final class Subprocess {
    private static final ExecutorService PIPES = Task.pool("pipe");

    private final String program;
    private final Process process;
    private final Future<byte[]> output;
    private final Future<byte[]> errors;

    /** What a finished process left. */
    @SuppressWarnings("ArrayRecordComponent") // Results are read once and never compared.
    public record Result(int exitCode, byte[] bytes, String errors) {
        public boolean succeeded() {
            return exitCode == 0;
        }

        /** Returns the output as text, without its last line break. */
        public String text() {
            boolean endsLine = bytes.length > 0 && bytes[bytes.length - 1] == '\n';
            return new String(bytes, 0, bytes.length - (endsLine ? 1 : 0), UTF_8);
        }
    }

    private Subprocess(String program, Process process) {
        this.program = program;
        this.process = process;
        this.output = PIPES.submit(process.getInputStream()::readAllBytes);
        this.errors = PIPES.submit(process.getErrorStream()::readAllBytes);
    }

    /** Runs a program to its end, with no input. */
    public static Result run(Environment environment, List<String> command, Duration limit) throws IOException {
        return start(environment, command, new byte[0]).await(limit);
    }

    /** Starts a program found on the environment's {@code PATH}. The caller must {@link #await} it. */
    public static Subprocess start(Environment environment, List<String> command, byte[] input) throws IOException {
        Process process = launch(environment, command);
        if (input.length == 0) {
            process.getOutputStream().close();
        } else {
            PIPES.execute(() -> feed(process, input));
        }
        return new Subprocess(command.get(0), process);
    }

    /** As {@link #start}, for a caller that tends the pipes and the time limit itself. */
    public static Process launch(Environment environment, List<String> command) throws IOException {
        String program = command.get(0);
        List<String> resolved = new ArrayList<>(command);
        resolved.set(
                0,
                find(environment, program)
                        .orElseThrow(() -> new IOException(program + " is not installed, or not on the PATH"))
                        .toString());
        ProcessBuilder builder = new ProcessBuilder(resolved)
                .directory(environment.workingDirectory().toFile());
        builder.environment().clear();
        builder.environment().putAll(environment.variables());
        return builder.start();
    }

    /** Finds a program by its absolute path or on the {@code PATH}, whose relative folders are skipped. */
    public static Optional<Path> find(Environment environment, String program) {
        if (Path.of(program).isAbsolute()) {
            return Optional.of(Path.of(program));
        }
        for (String folder :
                environment.variable("PATH").orElse("/usr/bin:/bin").split(File.pathSeparator, -1)) {
            Path candidate = Path.of(folder, program);
            if (candidate.isAbsolute() && Files.isExecutable(candidate) && Files.isRegularFile(candidate)) {
                return Optional.of(candidate);
            }
        }
        return Optional.empty();
    }

    /**
     * Waits for the end of the process and its output.
     *
     * @throws InterruptedIOException when the limit passes; the process and its children are then asked to end
     */
    public Result await(Duration limit) throws IOException {
        long deadline = System.nanoTime() + limit.toNanos();
        try {
            byte[] bytes = output.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            byte[] complaints = errors.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            if (!process.waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                throw new TimeoutException();
            }
            return new Result(process.exitValue(), bytes, new String(complaints, UTF_8).strip());
        } catch (TimeoutException e) {
            stop(process);
            throw new InterruptedIOException(program + " did not finish within " + limit.toMillis() + " ms");
        } catch (InterruptedException e) {
            stop(process);
            Thread.currentThread().interrupt();
            throw new InterruptedIOException(program + " was interrupted");
        } catch (ExecutionException e) {
            stop(process);
            throw new IOException("Cannot read the output of " + program, e);
        }
    }

    /** Asks rather than kills, so that git removes its lock files. */
    public static void stop(Process process) {
        List<ProcessHandle> children = process.descendants().toList();
        process.toHandle().destroy();
        children.forEach(ProcessHandle::destroy);
    }

    private static void feed(Process process, byte[] input) {
        try (OutputStream pipe = process.getOutputStream()) {
            pipe.write(input);
        } catch (IOException closedEarly) {
            // The exit code tells whether the program minded.
        }
    }
}
