package dev.repomem.search;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.apache.lucene.util.IORunnable;
import org.jspecify.annotations.Nullable;

/**
 * A model that turns text into vectors. Thread-safe, and idle until it is first used. A process makes one, shares it
 * between its indexes, and closes it after them.
 */
public abstract class Embedder implements Closeable {
    private static final int BACKLOGS_AT_ONCE = 2;
    private static final int RECENT_QUERIES = 16;

    private final Semaphore turns = new Semaphore(BACKLOGS_AT_ONCE, true);

    private final Map<String, Vector> recentQueries = new LinkedHashMap<>();

    Embedder() {}

    /** How long a caller can wait. */
    enum Patience {
        /** Someone is waiting for an answer: one short try. */
        BRIEF,
        LONG
    }

    /** Returns the model that ships with repomem. It unpacks itself and its native library into the folder, once. */
    public static Embedder bundled(Path nativeCacheFolder) {
        return new BundledEmbedder(nativeCacheFolder);
    }

    /** Returns a model behind an OpenAI-compatible API. The URL may leave out {@code /embeddings}, or its whole path. */
    public static Embedder endpoint(URI url, String model, @Nullable String key) {
        return new EndpointEmbedder(url, model, key, EndpointEmbedder.Timing.DEFAULT);
    }

    /** Tries the model, and says why it cannot work if it does not. */
    public final Optional<String> problem() {
        try {
            embedQuery("test");
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public abstract void close();

    /** As {@link #embedQuery}, but a search of many projects asks the model only for the first. */
    final Vector recallQuery(String query) throws IOException {
        synchronized (recentQueries) {
            Vector known = recentQueries.get(query);
            if (known != null) {
                return known;
            }
        }
        Vector vector = embedQuery(query);
        synchronized (recentQueries) {
            recentQueries.put(query, vector);
            if (recentQueries.size() > RECENT_QUERIES) {
                recentQueries.remove(recentQueries.keySet().iterator().next());
            }
        }
        return vector;
    }

    /** Works off a backlog when few others are, so that a server with hundreds of new projects keeps time for its calls. */
    final void inTurn(IORunnable backlog) throws IOException {
        try {
            turns.acquire();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Indexing was interrupted");
        }
        try {
            backlog.run();
        } finally {
            turns.release();
        }
    }

    /** Names the model. Vectors under different names are never compared. */
    abstract String id();

    /** Returns how many passages one call to {@link #embed} should be given. */
    abstract int batchSize();

    /**
     * Returns one vector for each passage.
     *
     * @throws IOException with a message that can be shown to the user
     */
    abstract List<Vector> embed(List<String> passages, Patience patience) throws IOException;

    abstract Vector embedQuery(String query) throws IOException;

    /** Returns the cosine that this model gives to unrelated texts, beyond what the bundled model does. */
    abstract float baseline() throws IOException;
}
