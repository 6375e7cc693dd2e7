package dev.repomem.search;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.index.IndexFileNames;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.Lock;
import org.apache.lucene.store.LockObtainFailedException;
import org.apache.lucene.store.LockValidatingDirectoryWrapper;
import org.apache.lucene.store.NativeFSLockFactory;

/** Brings the index on disk in line with a corpus, in one commit. The lock is held only meanwhile. */
final class DiskWriter {
    private static final double BUFFER_MB = 6;
    private static final int MERGE_FACTOR = 8;
    private static final int SMALLEST_MERGE_LEVEL = 50;

    enum Outcome {
        SAVED,
        /** Another writer holds the lock; nothing was done. */
        BUSY
    }

    private DiskWriter() {}

    /** Saves, and leaves the reader on the commit before, which a failure leaves intact. */
    static Outcome save(
            DiskIndex index, List<? extends Searchable> corpus, Map<String, Embedding> vectors, Progress progress)
            throws IOException {
        // The lock is ours rather than the writer's, because it must also cover clearing away a damaged index.
        try (Directory directory = index.directory();
                Lock lock = NativeFSLockFactory.INSTANCE.obtainLock(directory, IndexWriter.WRITE_LOCK_NAME)) {
            index.refresh();
            write(index, new LockValidatingDirectoryWrapper(directory, lock), corpus, vectors, progress);
            return Outcome.SAVED;
        } catch (LockObtainFailedException held) {
            return Outcome.BUSY;
        } catch (AlreadyClosedException | UncheckedIOException e) {
            // This is how a writer tells one thread that another met a full disk, or that the lock file is gone.
            throw new IOException("Cannot write the search index: " + e.getMessage(), e);
        }
    }

    private static void write(
            DiskIndex index,
            Directory directory,
            List<? extends Searchable> corpus,
            Map<String, Embedding> vectors,
            Progress progress)
            throws IOException {
        Set<String> gone = new HashSet<>(index.keys());
        List<Searchable> missing = new ArrayList<>();
        Map<String, Embedding> newVectors = new HashMap<>();
        for (Searchable item : corpus) {
            boolean isNew = !gone.remove(item.key());
            if (isNew) {
                missing.add(item);
            }
            Embedding embedding = vectors.get(item.key());
            if (embedding != null && (isNew || index.lacksVectors(item.key()))) {
                newVectors.put(item.key(), embedding);
            }
        }
        if (!index.isOpen()) {
            clear(directory);
        } else if (gone.isEmpty() && missing.isEmpty() && newVectors.isEmpty()) {
            return;
        }
        try (IndexWriter writer = new IndexWriter(directory, config())) {
            for (String key : gone) {
                writer.deleteDocuments(DiskSegment.keyTerm(key));
            }
            Analysis.ofAll(missing, progress, () -> {
                DiskSegment.Layout layout = new DiskSegment.Layout();
                return analysis -> writer.addDocument(layout.fields(analysis));
            });
            for (Map.Entry<String, Embedding> entry : newVectors.entrySet()) {
                writer.updateDocValues(
                        DiskSegment.keyTerm(entry.getKey()), DiskSegment.vectors(index.model(), entry.getValue()));
            }
            writer.setLiveCommitData(DiskIndex.FORMAT.entrySet());
            writer.commit();
        }
    }

    private static void clear(Directory directory) throws IOException {
        for (String file : directory.listAll()) {
            if (file.startsWith(IndexFileNames.SEGMENTS)
                    || IndexFileNames.CODEC_FILE_PATTERN.matcher(file).matches()) {
                directory.deleteFile(file);
            }
        }
    }

    private static IndexWriterConfig config() {
        LogDocMergePolicy merges = new LogDocMergePolicy();
        merges.setMergeFactor(MERGE_FACTOR);
        merges.setMinMergeDocs(SMALLEST_MERGE_LEVEL);
        return new IndexWriterConfig(null)
                .setRAMBufferSizeMB(BUFFER_MB)
                .setMergePolicy(merges)
                .setMergeScheduler(new SerialMergeScheduler())
                .setCommitOnClose(false);
    }
}
