package dev.repomem.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/**
 * Where a checkout keeps its things, as real paths. Hooks use this class, so it only looks at files.
 *
 * @param gitDir holds this checkout's HEAD and index
 * @param commonDir holds what all worktrees share; it is {@code gitDir} except in a linked worktree
 */
public record WorkTree(Path root, Path gitDir, Path commonDir) {
    private static final String LINK = "gitdir:";
    private static final int MOST_BYTES_READ = 64 * 1024;

    /** Finds the checkout that holds a path. There is none in a bare repository, or where a {@code .git} file dangles. */
    public static Optional<WorkTree> find(Path start) throws IOException {
        Path existing = start.toAbsolutePath();
        while (existing != null && !Files.exists(existing)) {
            existing = existing.getParent();
        }
        for (Path folder = existing == null ? null : existing.toRealPath();
                folder != null;
                folder = folder.getParent()) {
            Path dotGit = folder.resolve(".git");
            if (Files.isRegularFile(dotGit)) {
                String link = textOf(dotGit);
                if (!link.startsWith(LINK)) {
                    return Optional.empty();
                }
                return open(folder, resolve(folder, link.substring(LINK.length())));
            }
            if (isGitDir(dotGit)) {
                return open(folder, dotGit);
            }
            if (isGitDir(folder) && isBare(folder)) {
                return Optional.empty();
            }
        }
        return Optional.empty();
    }

    /** Returns what the user is in the middle of. */
    public Optional<Operation> operation() {
        // A rebase picks and merges on its way, so it is asked about first.
        if (has("rebase-merge") || has("rebase-apply")) {
            return Optional.of(has("rebase-apply/applying") ? Operation.AM : Operation.REBASE);
        }
        if (has("MERGE_HEAD") || has("SQUASH_MSG")) {
            return Optional.of(Operation.MERGE);
        }
        if (has("CHERRY_PICK_HEAD")) {
            return Optional.of(Operation.CHERRY_PICK);
        }
        if (has("REVERT_HEAD")) {
            return Optional.of(Operation.REVERT);
        }
        if (has("sequencer/todo")) {
            return pickOrRevert("sequencer/todo", "revert ");
        }
        // A reftable keeps CHERRY_PICK_HEAD and REVERT_HEAD in its tables, but the prepared message is still a file.
        if (has("MERGE_MSG") && usesReftable()) {
            return pickOrRevert("MERGE_MSG", "Revert \"");
        }
        return has("BISECT_LOG") ? Optional.of(Operation.BISECT) : Optional.empty();
    }

    boolean usesReftable() {
        return commonDir.resolve("reftable/tables.list").toFile().exists();
    }

    /** Returns the start of one of git's small files, stripped; nothing if it cannot be read. */
    static String textOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(MOST_BYTES_READ), UTF_8).strip();
        } catch (IOException absent) {
            return "";
        }
    }

    private boolean has(String name) {
        return gitDir.resolve(name).toFile().exists();
    }

    private Optional<Operation> pickOrRevert(String file, String startOfRevert) {
        return Optional.of(
                textOf(gitDir.resolve(file)).startsWith(startOfRevert) ? Operation.REVERT : Operation.CHERRY_PICK);
    }

    private static Optional<WorkTree> open(Path root, Path gitDir) throws IOException {
        if (!isGitDir(gitDir) || isBare(gitDir)) {
            return Optional.empty();
        }
        return Optional.of(
                new WorkTree(root, gitDir.toRealPath(), commonDirOf(gitDir).toRealPath()));
    }

    private static boolean isGitDir(Path folder) {
        if (!folder.resolve("HEAD").toFile().isFile()) {
            return false;
        }
        Path common = commonDirOf(folder);
        return Files.isDirectory(common.resolve("objects")) && Files.isDirectory(common.resolve("refs"));
    }

    private static Path commonDirOf(Path gitDir) {
        Path link = gitDir.resolve("commondir");
        return link.toFile().exists() ? resolve(gitDir, textOf(link)) : gitDir;
    }

    private static Path resolve(Path folder, String link) {
        try {
            return folder.resolve(link.strip());
        } catch (InvalidPathException damaged) {
            return folder;
        }
    }

    /** A linked worktree has no {@code config} of its own, so that of a bare clone does not make it bare. */
    private static boolean isBare(Path gitDir) {
        boolean inCore = false;
        boolean bare = false;
        String config = textOf(gitDir.resolve("config")) + "\n" + textOf(gitDir.resolve("config.worktree"));
        for (String line : config.toLowerCase(Locale.ROOT).split("\n", -1)) {
            String setting = line.strip().replace(" ", "");
            if (setting.startsWith("[")) {
                inCore = setting.startsWith("[core]");
            } else if (inCore && setting.startsWith("bare=")) {
                bare = setting.startsWith("bare=true");
            }
        }
        return bare;
    }
}
