package dev.repomem.testing;

import dev.repomem.system.Environment;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** A scratch machine: a home folder with a git identity, and repositories beside it. */
public final class Sandbox {
    private final Path root;
    private final Map<String, String> variables = new HashMap<>();

    public Sandbox(Path emptyFolder) throws IOException {
        root = emptyFolder.toRealPath();
        Files.createDirectories(home());
        Files.writeString(home().resolve(".gitconfig"), """
                [user]
                name = Test User
                email = user@example.test
                [init]
                defaultBranch = main
                [gc]
                auto = 0
                [maintenance]
                auto = false
                """);
        variables.put("HOME", home().toString());
        variables.put("PATH", root.resolve("stand-ins") + File.pathSeparator + System.getenv("PATH"));
        variables.put("JAVA_HOME", System.getProperty("java.home"));
        variables.put("LC_ALL", "C.UTF-8");
        variables.put("GIT_CONFIG_NOSYSTEM", "1");
        // Each would cost seconds for every scratch home, so only the tests of these switch them on.
        variables.put("REPOMEM_SEMANTIC", "off");
        variables.put("REPOMEM_AUTO_CDS", "off");
    }

    public Path root() {
        return root;
    }

    public Path home() {
        return root.resolve("home");
    }

    /** Sets a variable for the environments made from now on. */
    public void set(String name, String value) {
        variables.put(name, value);
    }

    public Environment environment(Path workingDirectory) {
        return new Environment(workingDirectory, variables);
    }

    /** Puts a shell script first on the {@code PATH}. */
    public void standIn(String program, String script) throws IOException {
        script(root.resolve("stand-ins").resolve(program), script);
    }

    public static void script(Path file, String body) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\n" + body + "\n");
        if (!file.toFile().setExecutable(true)) {
            throw new IOException("Cannot make " + file + " executable");
        }
    }

    /** Makes a repository without commits; the options go to {@code git init}. */
    public TestRepo emptyRepo(String name, String... options) throws IOException {
        TestRepo repo = new TestRepo(this, Files.createDirectories(root.resolve(name)));
        String[] arguments = new String[options.length + 1];
        arguments[0] = "init";
        System.arraycopy(options, 0, arguments, 1, options.length);
        repo.git(arguments);
        return repo;
    }

    /** Makes a repository whose one commit, "Start", holds a README.md. */
    public TestRepo repo(String name) throws IOException {
        TestRepo repo = emptyRepo(name);
        repo.commit("README.md", "# " + name + "\n", "Start");
        return repo;
    }

    public TestRepo cloneOf(TestRepo origin, String name) throws IOException {
        origin.git("clone", origin.root().toString(), root.resolve(name).toString());
        return new TestRepo(this, root.resolve(name));
    }
}
