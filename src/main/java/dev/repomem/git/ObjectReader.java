package dev.repomem.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Reads objects through one {@code git cat-file}, so that no pack index is ever loaded into this process. */
final class ObjectReader implements AutoCloseable {
    private static final int SKIPPED_AT_ONCE = 1 << 16;

    private final Conversation catFile;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Found(String id, byte[] content) {
        /** Returns the id of the tree, if this is a commit. */
        String treeId() {
            return new String(content, "tree ".length(), id.length(), ISO_8859_1);
        }
    }

    ObjectReader(Git git, Duration limit) throws IOException {
        catFile = git.converse(limit, List.of("cat-file", "--batch"));
    }

    /** Looks an object up by its id or by the name of a ref. */
    Optional<Found> find(String name) throws IOException {
        return find(name, Integer.MAX_VALUE);
    }

    /** As {@link #find(String)}, with at most the first {@code limit} bytes. */
    Optional<Found> find(String name, int limit) throws IOException {
        // Where git has no object it repeats the name, which may hold spaces.
        String[] header = catFile.ask(name).split(" ", -1);
        if (header.length != 3 || !ObjectFormat.isId(header[0])) {
            return Optional.empty();
        }
        long size = Long.parseLong(header[2]);
        if (Math.min(size, limit) == Integer.MAX_VALUE) {
            throw new IOException("the object " + name + " is too large to read");
        }
        byte[] content = catFile.read((int) Math.min(size, limit));
        for (long left = size - content.length; left > 0; left -= SKIPPED_AT_ONCE) {
            catFile.read((int) Math.min(left, SKIPPED_AT_ONCE));
        }
        catFile.readLine();
        return Optional.of(new Found(header[0], content));
    }

    byte[] read(String id) throws IOException {
        return find(id).orElseThrow(() -> new IOException("this clone lacks the object " + id))
                .content();
    }

    String treeOf(String commitId) throws IOException {
        return new Found(commitId, read(commitId)).treeId();
    }

    @Override
    public void close() {
        catFile.close();
    }
}
