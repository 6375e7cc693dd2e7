package dev.repomem.search;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A model that turns text into vectors. Thread-safe, and idle until it is first used. A process makes one, shares it
 * between its indexes, and closes it after them.
 */
public abstract sealed class Embedder implements Closeable permits BundledEmbedder, EndpointEmbedder {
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
