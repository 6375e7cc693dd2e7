package dev.repomem.store;

import dev.repomem.git.WorkTree;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.OneLine;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The sessions of one clone that wait to be distilled: a file for each, which holds a line for each failure. */
public final class ExtractionQueue {
    private static final int MOST_FAILURES = 3;

    private final Path folder;

    public ExtractionQueue(WorkTree tree) {
        folder = Layout.cloneFolder(tree).resolve("extraction");
    }

    public void add(String recordId) throws IOException {
        DurableFiles.createPrivateFolder(folder);
        Files.writeString(folder.resolve(recordId), "");
    }

    /** Returns the ids of the records that have not failed too often. */
    public List<String> waiting() throws IOException {
        List<String> ids = new ArrayList<>();
        for (String id : ids()) {
            if (failuresOf(id).size() < MOST_FAILURES) {
                ids.add(id);
            }
        }
        return ids;
    }

    /** Returns why the latest attempt failed, unless one has worked since. */
    public Optional<String> lastFailure() throws IOException {
        Optional<String> latest = ids().stream()
                .max(Comparator.comparingLong(id -> folder.resolve(id).toFile().lastModified()));
        return latest.isEmpty()
                ? Optional.empty()
                : failuresOf(latest.get()).stream().reduce((first, last) -> last);
    }

    public void noteFailure(String recordId, String cause) throws IOException {
        Files.writeString(
                folder.resolve(recordId),
                OneLine.of(cause) + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }

    /** Removes a session, and with it those that were given up on. */
    public void remove(String recordId) throws IOException {
        for (String id : ids()) {
            if (id.equals(recordId) || failuresOf(id).size() >= MOST_FAILURES) {
                Files.deleteIfExists(folder.resolve(id));
            }
        }
    }

    /** Waits, as long as a model may take, until no other process is at work. The caller closes the result. */
    public Closeable awaitTurn() throws IOException {
        DurableFiles.createPrivateFolder(folder);
        FileChannel channel = FileChannel.open(
                folder.resolveSibling("extraction.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            channel.lock();
            return channel;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    private List<String> ids() {
        String[] names = folder.toFile().list();
        return names == null ? List.of() : Arrays.stream(names).sorted().toList();
    }

    private List<String> failuresOf(String id) throws IOException {
        try {
            return Files.readAllLines(folder.resolve(id));
        } catch (NoSuchFileException done) {
            return List.of();
        }
    }
}
