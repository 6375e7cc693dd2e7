package dev.repomem.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.git.WorkTree;
import dev.repomem.system.Digest;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.Environment;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The clones that a person has used memory in. Each has a small file of its own that holds its path, so processes
 * need no lock, and a damaged file costs only its project, until the next write there.
 */
public final class Registry {
    private static final int LONGEST_RECORD = 8_192;

    private final Path folder;

    /** A registered project, and the file that says so. */
    record Listed(Path root, Path file) {
        /** Returns the checkout, or nothing if it has been moved or deleted. */
        Optional<WorkTree> tree() {
            return checkoutAt(root);
        }
    }

    public Registry(Environment environment) {
        this.folder = environment.repomemHome().resolve("projects");
    }

    /** Registers a work tree's clone. This never fails: the work that it goes with matters more. */
    public void add(WorkTree tree) {
        Path file = folder.resolve(Digest.of(tree.commonDir().toString()));
        if (read(file)
                .flatMap(Listed::tree)
                .filter(known -> isSameClone(known, tree))
                .isPresent()) {
            return;
        }
        try {
            DurableFiles.createPrivateFolder(folder);
            DurableFiles.write(file, (mainCheckout(tree).root() + "\n").getBytes(UTF_8));
            for (Listed other : all()) {
                if (isRemoved(other.root())) {
                    Files.deleteIfExists(other.file());
                }
            }
        } catch (IOException readOnlyHome) {
            // The next write tries again.
        }
    }

    /** Returns the projects by path, with those that are no longer there. */
    List<Listed> all() {
        String[] names = folder.toFile().list();
        Map<Path, Listed> byRoot = new TreeMap<>();
        for (String name : names == null ? new String[0] : names) {
            if (!name.startsWith(".")) {
                read(folder.resolve(name)).ifPresent(listed -> byRoot.put(listed.root(), listed));
            }
        }
        return List.copyOf(byRoot.values());
    }

    static boolean isSameClone(WorkTree one, WorkTree other) {
        return one.commonDir().equals(other.commonDir());
    }

    /** Linked worktrees come and go, so the clone's own checkout stands for them. A bare clone has none. */
    private static WorkTree mainCheckout(WorkTree tree) {
        return checkoutAt(DurableFiles.folderOf(tree.commonDir()))
                .filter(main -> isSameClone(main, tree))
                .orElse(tree);
    }

    private static Optional<WorkTree> checkoutAt(Path root) {
        try {
            return Files.exists(root.resolve(".git")) ? WorkTree.find(root) : Optional.empty();
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    /** Where the folder above is gone or empty too, a disk may only be unplugged. */
    private static boolean isRemoved(Path root) {
        String[] beside = root.resolveSibling("").toFile().list();
        return Files.notExists(root.resolve(".git")) && beside != null && beside.length > 0;
    }

    private static Optional<Listed> read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            String text = new String(in.readNBytes(LONGEST_RECORD), UTF_8);
            Path root = Path.of(text.endsWith("\n") ? text.substring(0, text.length() - 1) : text);
            return root.isAbsolute() ? Optional.of(new Listed(root, file)) : Optional.empty();
        } catch (IOException | InvalidPathException absentOrDamaged) {
            return Optional.empty();
        }
    }
}
