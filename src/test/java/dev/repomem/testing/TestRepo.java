package dev.repomem.testing;

import dev.repomem.system.Environment;
import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A real repository, driven through the real git as its user would. */
public record TestRepo(Sandbox sandbox, Path root) {
    public Environment environment() {
        return sandbox.environment(root);
    }

    /** Runs git, which must succeed, and returns its output. */
    public String git(String... arguments) throws IOException {
        Subprocess.Result result = tryGit(arguments);
        if (!result.succeeded()) {
            throw new AssertionError("git " + String.join(" ", arguments) + ": " + result.errors() + result.text());
        }
        return result.text();
    }

    public Subprocess.Result tryGit(String... arguments) throws IOException {
        List<String> command =
                Stream.concat(Stream.of("git"), Stream.of(arguments)).toList();
        return Subprocess.run(environment(), command, Duration.ofMinutes(2));
    }

    public Path write(String path, String content) throws IOException {
        Path file = root.resolve(path);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }

    public String read(String path) throws IOException {
        return Files.readString(root.resolve(path));
    }

    public void commit(String path, String content, String subject) throws IOException {
        write(path, content);
        git("add", "--", path);
        git("commit", "-m", subject, "--", path);
    }

    /** Writes an entry file by hand; its name gives it its id. */
    public Path entry(String name, String yaml) throws IOException {
        return write(".memory/entries/" + name + ".yaml", yaml);
    }

    /** Returns the paths of all files under {@code .memory/} in the work tree. */
    public List<String> memoryFiles() throws IOException {
        if (!Files.exists(root.resolve(".memory"))) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(root.resolve(".memory"))) {
            return files.filter(Files::isRegularFile)
                    .map(file -> root.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    /** Returns the path of the file that repomem made for an id. */
    public String pathOf(String id) throws IOException {
        return memoryFiles().stream()
                .filter(path -> path.endsWith(id + ".yaml"))
                .findFirst()
                .orElseThrow();
    }

    /** Returns the current branch's subjects, newest first. */
    public List<String> commitSubjects() throws IOException {
        return git("log", "--format=%s").lines().toList();
    }

    /** Returns the lines of {@code git status --porcelain}. */
    public List<String> status() throws IOException {
        return git("status", "--porcelain", "--untracked-files=all").lines().toList();
    }
}
