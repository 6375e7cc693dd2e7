package dev.repomem.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.Causes;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.Environment;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** Gives one clone the git hook that keeps credentials from being pushed to a remote that is not private. */
final class PrePushRegistration {
    private static final String COMMAND = "repomem hook git-pre-push";
    private static final String HEAD = "#!/bin/sh\n# Written by repomem init --git-hooks.";
    private static final String SCRIPT = HEAD + """
             It refuses to push credentials to a remote that is not private.
            PATH="$PATH:$HOME/.local/bin"
            if ! command -v repomem >/dev/null; then
                echo 'repomem is not installed, so this push was not checked for credentials.' >&2
                exit 0
            fi
            exec repomem hook git-pre-push "$@"
            """;
    private static final String LINE =
            "(PATH=\"$PATH:$HOME/.local/bin\"; ! command -v repomem >/dev/null || " + COMMAND + " \"$@\") || exit";
    private static final int MOST_BYTES_READ = 1 << 20;

    private final Clone clone;

    PrePushRegistration(Path root, Environment environment) {
        this.clone = new Clone(root, environment);
    }

    /** Writes the hook where git looks for it, unless that place is taken or is not the project's. */
    List<Check> install(Changes changes) {
        try {
            Path file = file();
            String present = textOf(file);
            if (!present.startsWith(HEAD) && present.contains(COMMAND) && Files.isExecutable(file)) {
                return List.of();
            }
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !isOurs(file)) {
                return notInstalled(file + " is another hook, and was left alone");
            }
            if (!belongsToProject(file)) {
                return notInstalled(file + " is outside the project, and was not written");
            }
            if (!present.equals(SCRIPT) || !Files.isExecutable(file)) {
                changes.make(file, present.isEmpty() ? "created" : "updated", () -> {
                    DurableFiles.write(file, SCRIPT.getBytes(UTF_8));
                    UserCommand.makeExecutable(file);
                });
            }
            return List.of();
        } catch (IOException e) {
            return List.of(Check.failed(
                    "The pre-push hook cannot be installed: " + Causes.of(e),
                    "Check core.hooksPath and that folder, then run: repomem init --git-hooks"));
        }
    }

    /** Removes the hook if it is ours. */
    List<Check> remove(Changes changes) {
        try {
            Path file = file();
            if (isOurs(file) && belongsToProject(file)) {
                changes.make(file, "removed", () -> Files.delete(file));
            } else if (textOf(file).contains(COMMAND)) {
                return List.of(Check.warning(file + " still runs " + COMMAND, "Remove that by hand."));
            }
            return List.of();
        } catch (IOException e) {
            return List.of(Check.failed("The pre-push hook cannot be removed: " + Causes.of(e), "Remove it by hand."));
        }
    }

    /** Another hook that calls repomem counts. */
    boolean isInstalled() {
        try {
            Path file = file();
            return Files.isExecutable(file) && textOf(file).contains(COMMAND);
        } catch (IOException noFolderForHooks) {
            return false;
        }
    }

    private static List<Check> notInstalled(String why) {
        return List.of(Check.failed(why, "Add this line to it, before anything that reads stdin: " + LINE));
    }

    private Path file() throws IOException {
        String folder = clone.exists() ? clone.git("rev-parse", "--git-path", "hooks") : ".git/hooks";
        return ProjectFolder.realPath(clone.root().resolve(folder)).normalize().resolve("pre-push");
    }

    private boolean belongsToProject(Path file) throws IOException {
        return file.startsWith(clone.root()) || file.startsWith(clone.gitFolder());
    }

    private static boolean isOurs(Path file) throws IOException {
        return !Files.isSymbolicLink(file) && textOf(file).startsWith(HEAD);
    }

    private static String textOf(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return "";
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(MOST_BYTES_READ), UTF_8);
        }
    }
}
