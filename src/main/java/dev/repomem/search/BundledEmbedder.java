package dev.repomem.search;

import dev.repomem.system.OneLine;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/** Loads {@link MiniLm} when it is first needed, and remembers why if it cannot. */
final class BundledEmbedder extends Embedder {
    private final Path folder;
    /** Held for reading while native code runs, which must not see its model freed. */
    private final ReadWriteLock use = new ReentrantReadWriteLock();

    private @Nullable MiniLm model;
    private @Nullable String failure;

    BundledEmbedder(Path folder) {
        this.folder = folder;
    }

    @Override
    String id() {
        return "all-MiniLM-L6-v2-q";
    }

    @Override
    int batchSize() {
        return 1;
    }

    @Override
    List<Vector> embed(List<String> passages, Patience patience) throws IOException {
        List<Vector> vectors = new ArrayList<>();
        for (String passage : passages) {
            vectors.add(embedQuery(passage));
        }
        return vectors;
    }

    @Override
    Vector embedQuery(String query) throws IOException {
        use.readLock().lock();
        try {
            return model().embed(query);
        } finally {
            use.readLock().unlock();
        }
    }

    @Override
    float baseline() {
        return 0;
    }

    @Override
    public void close() {
        use.writeLock().lock();
        try {
            if (model != null) {
                model.close();
            }
            model = null;
            failure = "the model has been closed";
        } finally {
            use.writeLock().unlock();
        }
    }

    private synchronized MiniLm model() throws IOException {
        if (model == null && failure == null) {
            try {
                model = new MiniLm(folder);
            } catch (IOException | RuntimeException | LinkageError e) {
                // The message of a file system's exception is often just the path.
                String message = e instanceof FileSystemException ? null : e.getMessage();
                failure = "the model cannot be loaded: " + OneLine.of(message != null ? message : e.toString(), 300);
            }
        }
        if (model == null) {
            throw new IOException(failure);
        }
        return model;
    }
}
