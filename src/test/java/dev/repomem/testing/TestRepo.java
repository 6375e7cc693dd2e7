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

    /** Returns the current branch's subjects, newest first. */
    public List<String> commitSubjects() throws IOException {
        return git("log", "--format=%s").lines().toList();
    }

    /** Returns the lines of {@code git status --porcelain}. */
    public List<String> status() throws IOException {
        return git("status", "--porcelain", "--untracked-files=all").lines().toList();
    }
}
