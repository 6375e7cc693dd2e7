package dev.repomem.git;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Notices a {@code git commit} that waits for its editor or a hook. It holds no lock meanwhile, yet fails if HEAD moves.
 *
 * <p>Files cannot tell a waiting commit from an aborted one, and looking through the machine's processes is slow. So
 * the files say when a look is worth its time.
 */
record UserCommit(WorkTree tree, GitSetup setup) {
    /** How long a message that was made for an editor counts by itself, in case that runs where we cannot see it. */
    private static final Duration UNSEEN_EDITOR = Duration.ofSeconds(10);

    private static final FileTime NEVER = FileTime.fromMillis(0);

    boolean isWaiting(String branch, Instant now) {
        FileTime written = modified(messageFile());
        FileTime moved = lastMove(branch);
        if (written.compareTo(moved) > 0
                && Duration.between(written.toInstant(), now).abs().compareTo(UNSEEN_EDITOR) < 0
                && WorkTree.textOf(messageFile()).contains("\n#")) {
            return true;
        }
        // The pre-commit hook runs before the message file is written.
        boolean possible = (!written.equals(NEVER) && written.compareTo(moved) >= 0)
                || setup.hookFile("pre-commit").isPresent()
                || !setup.configuredHooks("pre-commit").isEmpty();
        return possible && ProcessHandle.allProcesses().anyMatch(this::isCommitHere);
    }

    private FileTime lastMove(String branch) {
        return Stream.of(
                        tree.gitDir().resolve("logs/HEAD"),
                        tree.gitDir().resolve("reftable/tables.list"),
                        tree.commonDir().resolve(Git.BRANCHES + branch))
                .map(UserCommit::modified)
                .max(Comparator.naturalOrder())
                .orElse(NEVER);
    }

    private boolean isCommitHere(ProcessHandle process) {
        ProcessHandle.Info info = process.info();
        if (!info.command().orElse("").endsWith("/git")
                || !subcommand(arguments(info)).equals("commit")) {
            return false;
        }
        List<String> ofChildren = process.children()
                .flatMap(child -> arguments(child.info()).stream())
                .toList();
        if (ofChildren.stream().anyMatch(argument -> argument.endsWith("/post-commit"))) {
            return false;
        }
        // Git works from the root of the work tree. Only Linux shows that; elsewhere the editor's argument tells.
        try {
            return Files.isSameFile(Path.of("/proc/" + process.pid() + "/cwd"), tree.root());
        } catch (IOException notShown) {
            return ofChildren.contains(messageFile().toString());
        }
    }

    private Path messageFile() {
        return tree.gitDir().resolve("COMMIT_EDITMSG");
    }

    private static List<String> arguments(ProcessHandle.Info info) {
        return info.arguments().map(List::of).orElse(List.of());
    }

    private static String subcommand(List<String> arguments) {
        boolean isValue = false;
        for (String argument : arguments) {
            if (!isValue && !argument.startsWith("-")) {
                return argument;
            }
            isValue = List.of("-c", "-C", "--git-dir", "--work-tree").contains(argument);
        }
        return "";
    }

    private static FileTime modified(Path file) {
        try {
            return Files.getLastModifiedTime(file);
        } catch (IOException absent) {
            return NEVER;
        }
    }
}
