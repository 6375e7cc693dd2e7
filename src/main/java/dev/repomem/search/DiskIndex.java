package dev.repomem.search;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.StandardDirectoryReader;
import org.apache.lucene.store.ChecksumIndexInput;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads one commit of the index on disk. It takes no lock, and stays readable whatever writers do afterwards. */
final class DiskIndex implements Closeable {
    /** Changes whenever the terms or the layout of a document do. */
    static final Map<String, String> FORMAT = Map.of("format", "1");

    private static final int ATTEMPTS = 3;

    /** Held here because the logging system forgets the level of a logger that nobody holds. */
    private static final Logger LUCENE_LOG = Logger.getLogger("org.apache.lucene");

    static {
        // On newer JDKs Lucene remarks on the vector API, on stderr.
        LUCENE_LOG.setLevel(Level.OFF);
    }

    private final Path folder;
    private final String model;
    private @Nullable DirectoryReader reader;
    private byte[] commitId = {};

    private Map<String, Doc> docs = Map.of();

    /** Starts empty, until {@link #refresh}. */
    DiskIndex(Path folder, String model) {
        this.folder = folder;
        this.model = model;
    }

    /** Names the model whose vectors are read. */
    String model() {
        return model;
    }

    /** Opens the folder without memory mapping, under which a truncated file would crash the process. */
    Directory directory() throws IOException {
        return new NIOFSDirectory(folder, NoLockFactory.INSTANCE) {
            // A commit that a power cut tears fails its checksums and is rebuilt, so nobody need wait for the disk.
            @Override
            public void sync(Collection<String> names) {}

            @Override
            public void syncMetaData() {}
        };
    }

    /** Moves to the newest commit, or becomes empty if that is missing, damaged or of another format. */
    void refresh() throws IOException {
        for (int attempt = 0; attempt < ATTEMPTS && Files.isDirectory(folder); attempt++) {
            try {
                openNewest();
                return;
            } catch (ClosedByInterruptException e) {
                close();
                throw e;
            } catch (NoSuchFileException replacedMeanwhile) {
                // A writer removes the files of the commit before its own.
            } catch (IOException | RuntimeException unusable) {
                break;
            }
        }
        close();
    }

    boolean isOpen() {
        return reader != null;
    }

    /** Tells whether there is a document for a key, but one without vectors. */
    boolean lacksVectors(String key) {
        Doc doc = docs.get(key);
        return doc != null && doc.embedding() == null;
    }

    Set<String> keys() {
        return docs.keySet();
    }

    @Nullable
    Doc find(String key) {
        return docs.get(key);
    }

    /** Becomes empty; the next {@link #refresh} verifies the index anew. */
    @Override
    public void close() {
        if (reader != null) {
            IOUtils.closeWhileHandlingException(reader, reader.directory());
        }
        reader = null;
        commitId = new byte[0];

        docs = Map.of();
    }

    private void openNewest() throws IOException {
        Directory directory = directory();
        SegmentInfos newest = SegmentInfos.readLatestCommit(directory);
        if (Arrays.equals(newest.getId(), commitId)) {
            return;
        }
        close();
        if (!newest.getUserData().equals(FORMAT)) {
            return;
        }
        verify(directory, newest);
        DirectoryReader opened = DirectoryReader.open(directory);
        reader = opened;
        commitId = ((StandardDirectoryReader) opened).getSegmentInfos().getId();

        docs = new HashMap<>(2 * opened.numDocs());
        for (LeafReaderContext leaf : opened.leaves()) {
            new DiskSegment(leaf.reader()).readDocs(model, docs);
        }
    }

    /** Reads in large blocks; Lucene's own check makes a system call for every kilobyte. */
    private static void verify(Directory directory, SegmentInfos commit) throws IOException {
        byte[] block = new byte[1 << 16];
        for (String file : commit.files(false)) {
            try (ChecksumIndexInput input = directory.openChecksumInput(file, IOContext.READONCE)) {
                for (long left = input.length() - CodecUtil.footerLength(); left > 0; left -= block.length) {
                    input.readBytes(block, 0, (int) Math.min(left, block.length));
                }
                CodecUtil.checkFooter(input);
            }
        }
    }
}
