package dev.repomem.git;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Reads objects through one {@code git cat-file}, so that no pack index is ever loaded into this process. */
final class ObjectReader implements AutoCloseable {
    private final Conversation catFile;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Found(String id, byte[] content) {}

    ObjectReader(Git git, Duration limit) throws IOException {
        catFile = git.converse(limit, List.of("cat-file", "--batch"));
    }

    /** Looks an object up by its id or by the name of a ref. */
    Optional<Found> find(String name) throws IOException {
        String[] header = catFile.ask(name).split(" ", -1);
        if (header.length != 3) {
            return Optional.empty();
        }
        long size = Long.parseLong(header[2]);
        if (size >= Integer.MAX_VALUE) {
            throw new IOException("the object " + name + " is too large to read");
        }
        byte[] content = catFile.read((int) size);
        catFile.readLine();
        return Optional.of(new Found(header[0], content));
    }

    byte[] read(String id) throws IOException {
        return find(id).orElseThrow(() -> new IOException("this clone lacks the object " + id))
                .content();
    }

    @Override
    public void close() {
        catFile.close();
    }
}
