package dev.repomem.benchmark;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.Subprocess;
import dev.repomem.system.UserError;
import dev.repomem.testing.Sandbox;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The cache folder: {@code kept/} lasts between runs, and {@code run/} is emptied when the next one opens it. */
final class Workspace implements AutoCloseable {
    private static final Duration COMMAND_LIMIT = Duration.ofHours(2);

    interface Maker {
        void fill(Path emptyFolder) throws IOException;
    }

    private final Path kept;
    private final FileChannel lock;
    private final Sandbox sandbox;
    private int folders;

    private Workspace(Path root, FileChannel lock) throws IOException {
        this.kept = Files.createDirectories(root.resolve("kept"));
        this.lock = lock;
        delete(root.resolve("run"));
        this.sandbox = new Sandbox(Files.createDirectory(root.resolve("run")));
    }

    static Workspace open(Path folder) throws IOException {
        Path root = Files.createDirectories(folder).toRealPath();
        Path lockFile = root.resolve("benchmark.lock");
        if (!Files.exists(lockFile) && Files.exists(root.resolve("run"))) {
            throw new UserError(root + " holds a run/ that is not the benchmark's").withHint("Give another --cache.");
        }
        FileChannel lock = FileChannel.open(lockFile, CREATE, WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new UserError("Another benchmark is using " + root).withHint("Wait for it to end.");
        }
        return new Workspace(root, lock);
    }

    Sandbox sandbox() {
        return sandbox;
    }

    /** Returns a folder that lasts, filling it first unless an earlier run got to the end of that. */
    Path kept(String name, Maker maker) throws IOException {
        Path folder = kept.resolve(name);
        Path done = kept.resolve(name + ".done");
        if (!Files.exists(done) || !Files.isDirectory(folder)) {
            progress("making " + folder);
            Files.deleteIfExists(done);
            delete(folder);
            maker.fill(Files.createDirectory(folder));
            Files.createFile(done);
        }
        return folder;
    }

    /** Returns a new, empty folder for this run. */
    Path scratch(String name) throws IOException {
        return Files.createDirectory(sandbox.root().resolve(++folders + "-" + name));
    }

    /** Returns a copy for this run, whose files have the times of the originals. */
    Path copyOf(Path folder) throws IOException {
        Path copy = scratch(folder.getFileName().toString());
        run(sandbox.environment(folder), List.of("cp", "-pR", ".", copy.toString()));
        return copy;
    }

    /** Waits for the disk, so that writing out what was prepared does not slow what is measured. */
    void settle() throws IOException {
        run(sandbox.environment(kept), List.of("sync", "-f", "."));
    }

    static Environment with(Environment environment, String name, String value) {
        Map<String, String> variables = new HashMap<>(environment.variables());
        variables.put(name, value);
        return new Environment(environment.workingDirectory(), variables);
    }

    static String run(Environment environment, List<String> command) throws IOException {
        return run(environment, command, new byte[0]);
    }

    /** Runs a command, which must succeed, and returns its output. */
    static String run(Environment environment, List<String> command, byte[] input) throws IOException {
        Subprocess.Result result = Subprocess.start(environment, command, input).await(COMMAND_LIMIT);
        if (!result.succeeded()) {
            throw new UserError(
                            OneLine.of(String.join(" ", command), 300) + " failed with exit code " + result.exitCode())
                    .withHint(result.errors() + "\n" + result.text());
        }
        return result.text();
    }

    static void progress(String step) {
        System.err.println("benchmark: " + step);
    }

    private static void delete(Path folder) throws IOException {
        run(new Environment(folder.getParent(), System.getenv()), List.of("rm", "-rf", folder.toString()));
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
