package dev.repomem.search;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.SplittableRandom;

/** Models that spare the benchmark from embedding what it does not measure. Queries always go to the real model. */
public final class StandInModels {
    private StandInModels() {}

    /** Gives each passage a random vector of the bundled model's size. */
    public static Embedder withMadeUpPassages(Embedder real) {
        return new Wrapper(real, "made-up", 512) {
            @Override
            List<Vector> embed(List<String> passages, Patience patience) {
                return passages.stream().map(StandInModels::madeUp).toList();
            }
        };
    }

    /** Gives the real model's vectors, and keeps them in a folder for the next back end and the next run. */
    public static Embedder remembering(Embedder real, Path folder) {
        VectorStore store = new DiskVectors(folder, real.id(), new HashMap<>());
        CachingEmbedder cached = new CachingEmbedder(real, store);
        return new Wrapper(real, real.id(), 16) {
            @Override
            List<Vector> embed(List<String> passages, Patience patience) throws IOException {
                return cached.embed(passages, patience);
            }

            @Override
            public void close() {
                store.close();
            }
        };
    }

    private static Vector madeUp(String passage) {
        SplittableRandom random = new SplittableRandom(passage.hashCode());
        float[] values = new float[384];
        for (int i = 0; i < values.length; i++) {
            values[i] = random.nextFloat() - 0.5f;
        }
        return Vector.of(values);
    }

    private abstract static class Wrapper extends Embedder {
        private final Embedder real;
        private final String id;
        private final int batchSize;

        Wrapper(Embedder real, String id, int batchSize) {
            this.real = real;
            this.id = id;
            this.batchSize = batchSize;
        }

        @Override
        String id() {
            return id;
        }

        @Override
        int batchSize() {
            return batchSize;
        }

        @Override
        Vector embedQuery(String query) throws IOException {
            return real.embedQuery(query);
        }

        @Override
        float baseline() throws IOException {
            return real.baseline();
        }

        @Override
        public void close() {}
    }
}
