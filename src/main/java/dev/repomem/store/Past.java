package dev.repomem.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.entry.Limits;
import dev.repomem.git.BlobReader;
import dev.repomem.git.Git;
import dev.repomem.git.Revisions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the files that a store had: in commits, in the ledger and in the trash. It takes no lock. For one thread. */
public final class Past implements AutoCloseable {
    private final Store store;
    private @Nullable BlobReader reader;
    private @Nullable List<Copy> copies;

    public Past(Store store) {
        this.store = store;
    }

    public Store store() {
        return store;
    }

    /** Returns the commits of the store's entries, if it has a repository. */
    public Optional<Revisions> revisions() {
        return store.git().map(git -> new Revisions(git, store.layout().entries()));
    }

    /** Reads those of some committed files that are entries. */
    public List<EntryFile> read(List<Revisions.Blob> blobs) throws IOException {
        List<EntryFile> files = new ArrayList<>();
        for (Revisions.Blob blob : blobs) {
            if (isEntry(blob.path())) {
                files.add(new EntryFile(blob.path(), bytesOf(blob)));
            }
        }
        return files;
    }

    /** Tells without parsing whether a committed file can be that of an entry. */
    public boolean mentions(Revisions.Blob blob, String id) throws IOException {
        return isEntry(blob.path()) && mentions(blob.path(), bytesOf(blob), id);
    }

    /** Returns what the ledger and the trash held at the first call, newest first. */
    public List<Copy> copies() throws IOException {
        if (copies == null) {
            List<Copy> all = new ArrayList<>(new Trash(store.layout()).copies());
            if (store.git().isPresent()) {
                addWrites(new Ledger(store.git().get().tree()), all);
            }
            copies = all.stream()
                    .filter(copy -> isEntry(copy.path()))
                    .sorted(Comparator.comparing(Copy::time).reversed())
                    .toList();
        }
        return copies;
    }

    /** Returns the paths of the writes that wait outside the work tree. */
    public List<String> waiting() throws IOException {
        Optional<Git> git = store.git();
        return git.isEmpty()
                ? List.of()
                : new Ledger(git.get().tree())
                        .list(Ledger.Stage.WAITING).stream().map(Write::path).toList();
    }

    /** Reads a file of the store that is no entry, unless it cannot even be opened. */
    public Optional<EntryFile> read(Problem problem) throws IOException {
        Path file = store.layout().root().resolve(problem.path());
        return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && Files.isReadable(file) && isEntry(problem.path())
                ? EntryFile.bytesOf(file).map(bytes -> new EntryFile(problem.path(), bytes))
                : Optional.empty();
    }

    /** Describes a readable file as a listing would. */
    public Card card(EntryFile file, Instant time) {
        return Card.of(store.layout().scope(), file.path(), file.version(), file.entry(), false, time.getEpochSecond());
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.close();
        }
    }

    static boolean mentions(String path, byte[] bytes, String id) {
        String text = new String(bytes, UTF_8);
        // A NUL is the mark of UTF-16, which only parsing decodes.
        return (path + text).toLowerCase(Locale.ROOT).contains(id.toLowerCase(Locale.ROOT)) || text.indexOf('\0') >= 0;
    }

    /** A tree that was made by hand can hold any name, and a restore writes to this path. */
    private boolean isEntry(String path) {
        List<String> steps = List.of(path.split("[/\\\\]", -1));
        return path.startsWith(store.layout().entries() + "/")
                && steps.stream().noneMatch(step -> step.matches("(?i)\\.{0,2}|\\.git"))
                && Layout.isEntryName(steps.get(steps.size() - 1));
    }

    private byte[] bytesOf(Revisions.Blob blob) throws IOException {
        if (reader == null) {
            reader = new BlobReader(store.git().orElseThrow());
        }
        return reader.read(blob, Limits.FILE_BYTES + 1);
    }

    private static void addWrites(Ledger ledger, List<Copy> copies) throws IOException {
        for (Ledger.Stage stage : Ledger.Stage.values()) {
            ledger.list(stage).forEach(write -> add(write, Copy.Kind.UNCOMMITTED, copies));
        }
        ledger.ofRemovedWorktrees().values().forEach(write -> add(write, Copy.Kind.UNCOMMITTED, copies));
        List<Path> records = new ArrayList<>(ledger.setAside());
        ledger.committed().forEach(committed -> records.add(committed.record()));
        for (Path record : records) {
            Ledger.read(record).ifPresent(write -> add(write, Copy.Kind.WRITTEN, copies));
        }
    }

    private static void add(Write write, Copy.Kind kind, List<Copy> copies) {
        if (write.content() != null) {
            copies.add(new Copy(kind, write.path(), write.time(), write.base(), write.content()));
        }
    }
}
