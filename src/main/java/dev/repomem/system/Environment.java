package dev.repomem.system;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The working directory and variables of one run. Child processes start from these variables, never the JVM's own. */
public record Environment(Path workingDirectory, Map<String, String> variables) {
    public Environment {
        workingDirectory = workingDirectory.toAbsolutePath().normalize();
        variables = Map.copyOf(variables);
    }

    /** Returns a variable's value; an empty one counts as unset. */
    public Optional<String> variable(String name) {
        String value = variables.get(name);
        return value == null || value.isEmpty() ? Optional.empty() : Optional.of(value);
    }

    /** Returns {@code $HOME}, which Java's {@code user.home} ignores. */
    public Path home() {
        return workingDirectory
                .resolve(variable("HOME").orElse(System.getProperty("user.home")))
                .normalize();
    }

    /** Returns the folder of the person's settings, global scope and installed copy. */
    public Path repomemHome() {
        Optional<String> moved = variable("REPOMEM_HOME");
        return moved.isPresent() ? resolve(moved.get()) : home().resolve(".repomem");
    }

    /** Resolves a path as a person would type it: relative to the working directory, or to home after {@code ~}. */
    public Path resolve(String path) {
        if (path.indexOf('\0') >= 0) {
            throw new UserError("A path cannot hold a NUL character").withHint("Give the path without it.");
        }
        if (path.equals("~") || path.startsWith("~/")) {
            return home().resolve("." + path.substring(1)).normalize();
        }
        return workingDirectory.resolve(path).normalize();
    }

    public Environment in(Path directory) {
        return new Environment(workingDirectory.resolve(directory), variables);
    }
}
