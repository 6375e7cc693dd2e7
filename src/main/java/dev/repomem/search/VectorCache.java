package dev.repomem.search;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.repomem.system.DurableFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps vectors by the hash of their model and passage, for all processes and worktrees of a clone. Thread-safe, and it
 * never fails: what cannot be read or written is a miss.
 *
 * <p>The hash picks one of 1,024 files, to which a record is appended in one write: hash, length, vector, checksum. A
 * reader looks for the hash at every offset, so a record that a crash tore hides no other.
 */
final class VectorCache implements Closeable {
    static final int HASH_BYTES = 16;

    private static final int FILES = 1024;
    private static final int VECTOR_OFFSET = HASH_BYTES + Integer.BYTES;

    private final Path folder;
    private final String model;
    private @Nullable FileChannel claims;

    VectorCache(Path folder, String model) {
        this.folder = folder;
        this.model = model;
    }

    @Nullable
    Vector find(String passage) {
        byte[] hash = VectorStore.hash(model, passage);
        byte[] records;
        try {
            records = Files.readAllBytes(file(hash));
        } catch (IOException absent) {
            return null;
        }
        ByteBuffer buffer = ByteBuffer.wrap(records);
        for (int at = 0; at + VECTOR_OFFSET <= records.length; at++) {
            if (records[at] == hash[0] && Arrays.equals(records, at, at + HASH_BYTES, hash, 0, HASH_BYTES)) {
                int length = buffer.getInt(at + HASH_BYTES);
                int start = at + VECTOR_OFFSET;
                if (length > 0
                        && length <= records.length - start - Integer.BYTES
                        && buffer.getInt(start + length) == checksum(records, start, length)) {
                    return Vector.read(buffer.position(start));
                }
            }
        }
        return null;
    }

    void add(String passage, Vector vector) {
        byte[] hash = VectorStore.hash(model, passage);
        ByteBuffer record = ByteBuffer.allocate(VECTOR_OFFSET + vector.byteCount() + Integer.BYTES);
        vector.writeTo(record.put(hash).putInt(vector.byteCount()));
        record.putInt(checksum(record.array(), VECTOR_OFFSET, vector.byteCount()));
        try {
            DurableFiles.createPrivateFolder(folder);
            Files.write(file(hash), record.array(), CREATE, APPEND);
        } catch (IOException readOnlyOrFull) {
            // The vector still serves this process.
        }
    }

    /**
     * Announces that the caller is embedding a passage, until it closes the claim or dies. A claim is a lock on one byte
     * of a shared file, so that work on different passages never waits.
     *
     * @return null if someone else has claimed it
     */
    synchronized @Nullable Closeable claim(String passage) {
        try {
            if (claims == null || !claims.isOpen()) {
                DurableFiles.createPrivateFolder(folder);
                claims = FileChannel.open(folder.resolve("claims"), CREATE, WRITE);
            }
            FileLock lock = claims.tryLock(
                    ByteBuffer.wrap(VectorStore.hash(model, passage)).getLong() >>> 24, 1, false);
            return lock == null ? null : lock::release;
        } catch (OverlappingFileLockException heldByThisProcess) {
            return null;
        } catch (IOException noLocksHere) {
            return () -> {};
        }
    }

    @Override
    public synchronized void close() {
        IOUtils.closeWhileHandlingException(claims);
        claims = null;
    }

    private Path file(byte[] hash) {
        return folder.resolve(Integer.toHexString(ByteBuffer.wrap(hash).getInt() & (FILES - 1)));
    }

    private static int checksum(byte[] bytes, int start, int length) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes, start, length);
        return (int) checksum.getValue();
    }
}
