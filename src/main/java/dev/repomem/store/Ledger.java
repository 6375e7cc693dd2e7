package dev.repomem.store;

import dev.repomem.git.WorkTree;
import dev.repomem.system.Digest;
import dev.repomem.system.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A durable copy of each write, in the git directory, where {@code rebase --abort}, {@code reset --hard} and
 * {@code clean} do not reach. It is no cache.
 *
 * <p>A record's folder is its stage, so moving on is one rename. A work tree has at most one record of a path in each
 * stage: a later write was made on top of the earlier one. Only the holder of the store's lock may change the ledger.
 */
final class Ledger {
    enum Stage {
        /** Not yet in the work tree. */
        WAITING("waiting"),
        /** Put in the work tree, and in no commit that we know of. */
        UNCOMMITTED("uncommitted");

        private final String folder;

        Stage(String folder) {
            this.folder = folder;
        }
    }

    /** A record whose write has been committed. */
    record Committed(Path record, Instant time, String commitId) {}

    private static final String ENDING = ".yaml";
    private static final String LINKED = "worktree-";

    private final Path root;
    private final Path own;
    private final Path worktrees;

    Ledger(WorkTree tree) {
        root = Layout.cloneFolder(tree).resolve("ledger");
        boolean linked = !tree.gitDir().equals(tree.commonDir());
        own = root.resolve(linked ? LINKED + tree.gitDir().getFileName() : "main");
        worktrees = tree.commonDir().resolve("worktrees");
    }

    Path root() {
        return root;
    }

    Path folder(Stage stage) {
        return own.resolve(stage.folder);
    }

    void add(Write write) throws IOException {
        DurableFiles.createPrivateFolder(root);
        DurableFiles.write(record(Stage.WAITING, write.path()), write.toBytes(), root);
    }

    void addAll(List<Write> writes) throws IOException {
        Map<Path, byte[]> records = new HashMap<>();
        writes.forEach(write -> records.put(record(Stage.WAITING, write.path()), write.toBytes()));
        DurableFiles.createPrivateFolder(root);
        DurableFiles.writeAll(records, root);
    }

    Optional<Write> find(Stage stage, String path) throws IOException {
        return read(record(stage, path));
    }

    /** Returns the writes in a stage, oldest first. */
    List<Write> list(Stage stage) throws IOException {
        List<Write> writes = new ArrayList<>();
        for (Path record : recordsIn(folder(stage))) {
            read(record).ifPresent(writes::add);
        }
        if (writes.size() > 1) {
            writes.sort(Comparator.comparing(Write::time));
        }
        return writes;
    }

    /** Takes back a write that failed before it changed anything. */
    void withdraw(Write write) throws IOException {
        DurableFiles.delete(record(Stage.WAITING, write.path()));
    }

    void markPlaced(Write write) throws IOException {
        move(record(Stage.WAITING, write.path()), record(Stage.UNCOMMITTED, write.path()));
    }

    void markCommitted(Write write, String commitId, Instant now) throws IOException {
        String name = now.getEpochSecond() + "-" + commitId + "-" + Digest.of(write.path()) + ENDING;
        move(record(Stage.UNCOMMITTED, write.path()), root.resolve("committed").resolve(name));
    }

    /** Keeps a waiting write that a newer change has overtaken, until a person removes it. */
    Path setAside(Write write) throws IOException {
        Path target = root.resolve("set-aside").resolve(Digest.of(write.toBytes()) + ENDING);
        move(record(Stage.WAITING, write.path()), target);
        return target;
    }

    List<Path> setAside() {
        return recordsIn(root.resolve("set-aside"));
    }

    /** Returns the records that linked worktrees had not committed when they were removed, each with its write. */
    Map<Path, Write> ofRemovedWorktrees() throws IOException {
        Map<Path, Write> writes = new TreeMap<>();
        for (String name : Objects.requireNonNullElse(root.toFile().list(), new String[0])) {
            if (name.startsWith(LINKED) && !Files.exists(worktrees.resolve(name.substring(LINKED.length())))) {
                for (Stage stage : Stage.values()) {
                    for (Path record : recordsIn(root.resolve(name).resolve(stage.folder))) {
                        read(record).ifPresent(write -> writes.put(record, write));
                    }
                }
            }
        }
        return writes;
    }

    List<Committed> committed() {
        List<Committed> committed = new ArrayList<>();
        for (Path record : recordsIn(root.resolve("committed"))) {
            String[] parts = String.valueOf(record.getFileName()).split("-", -1);
            if (parts.length == 3 && parts[0].matches("\\d{1,12}")) {
                committed.add(new Committed(record, Instant.ofEpochSecond(Long.parseLong(parts[0])), parts[1]));
            }
        }
        return committed;
    }

    Path record(Stage stage, String path) {
        return folder(stage).resolve(Digest.of(path) + ENDING);
    }

    /** Returns nothing for a record that is damaged, or that has moved on or been pruned since it was listed. */
    static Optional<Write> read(Path record) throws IOException {
        try {
            return Write.parse(Files.readAllBytes(record));
        } catch (NoSuchFileException movedOn) {
            return Optional.empty();
        }
    }

    private static List<Path> recordsIn(Path folder) {
        String[] names = folder.toFile().list();
        if (names == null || names.length == 0) {
            return List.of();
        }
        return Arrays.stream(names)
                .filter(name -> name.endsWith(ENDING))
                .sorted()
                .map(folder::resolve)
                .toList();
    }

    /** The rename is not synced: a record that a power cut puts back a stage is recognised and moved on again. */
    private static void move(Path from, Path to) throws IOException {
        Files.createDirectories(DurableFiles.folderOf(to));
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }
}
