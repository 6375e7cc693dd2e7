package dev.repomem.store;

import dev.repomem.git.Git;
import dev.repomem.git.History;
import dev.repomem.store.Ledger.Stage;
import dev.repomem.system.DurableFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Drops the ledger's records once a remote branch has them, or 30 days after their commit. */
final class Pruner {
    private static final Duration KEPT = Duration.ofDays(30);
    private static final Duration INTERVAL = Duration.ofDays(1);

    private final Ledger ledger;
    private final Layout layout;
    private final History history;
    private final Instant now;
    private final Path marker;

    Pruner(Ledger ledger, Layout layout, Git git, Clock clock) {
        this.ledger = ledger;
        this.layout = layout;
        this.history = new History(git);
        this.now = clock.instant();
        this.marker = ledger.root().resolve("pruned");
    }

    void pruneIfDue() {
        if (Math.abs(now.toEpochMilli() - marker.toFile().lastModified()) > INTERVAL.toMillis()) {
            prune();
        }
    }

    void prune() {
        if (!Files.isDirectory(ledger.root())) {
            return;
        }
        try {
            Files.setLastModifiedTime(Files.write(marker, new byte[0]), FileTime.from(now));
            noticeCommitsByHand();
            dropSafeRecords();
            new Trash(layout).prune(now);
            dropDrafts(ledger.root());
            dropDrafts(layout.drafts());
        } catch (IOException e) {
            // Keeping a record for longer harms nothing, and must not fail the write that has just been saved.
        }
    }

    private void noticeCommitsByHand() throws IOException {
        List<Write> writes = ledger.list(Stage.UNCOMMITTED);
        if (writes.isEmpty()) {
            return;
        }
        Map<String, Instant> committed = history.lastCommitTimes(Layout.MEMORY_FOLDER, second(writes.get(0)));
        for (Write write : writes) {
            // A write that is still due is left to the catch-up, which compares content rather than times.
            boolean due = write.automatic()
                    && EntryFile.versionOf(layout.root().resolve(write.path())).equals(write.version());
            if (!due && !committed.getOrDefault(write.path(), Instant.MIN).isBefore(second(write))) {
                ledger.markCommitted(write, "", now);
            }
        }
    }

    private void dropSafeRecords() throws IOException {
        List<Ledger.Committed> records = ledger.committed();
        Set<String> pushed = history.onRemoteBranches(records.stream()
                .map(Ledger.Committed::commitId)
                .filter(id -> !id.isEmpty())
                .distinct()
                .toList());
        for (Ledger.Committed record : records) {
            if (pushed.contains(record.commitId()) || record.time().plus(KEPT).isBefore(now)) {
                Files.deleteIfExists(record.record());
            }
        }
    }

    /** Removes what killed writers left. A recent draft may belong to a writer of the local scope. */
    private void dropDrafts(Path folder) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                if (DurableFiles.isDraft(String.valueOf(file.getFileName()))
                        && Files.getLastModifiedTime(file)
                                .toInstant()
                                .plus(INTERVAL)
                                .isBefore(now)) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }

    /** Git keeps times in whole seconds. */
    private static Instant second(Write write) {
        return write.time().truncatedTo(ChronoUnit.SECONDS);
    }
}
