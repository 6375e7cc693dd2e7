package dev.repomem.search;

import java.nio.ByteBuffer;
import java.util.List;

/** The vectors of one text, in the order of its {@link Passages}: one for its first line, then those for the whole. */
final class Embedding {
    private static final float HEAD_SHARE = 0.2f;

    private final Vector[] vectors;

    Embedding(List<Vector> vectors) {
        this.vectors = vectors.toArray(new Vector[0]);
    }

    static Embedding read(ByteBuffer bytes) {
        Vector[] vectors = new Vector[bytes.getInt()];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = Vector.read(bytes);
        }
        return new Embedding(List.of(vectors));
    }

    byte[] toBytes() {
        int size = Integer.BYTES;
        for (Vector vector : vectors) {
            size += vector.byteCount();
        }
        ByteBuffer bytes = ByteBuffer.allocate(size).putInt(vectors.length);
        for (Vector vector : vectors) {
            vector.writeTo(bytes);
        }
        return bytes.array();
    }

    /** Tells whether a vector can be compared with these; a model that was swapped under its name may not fit. */
    boolean fits(Vector other) {
        for (Vector vector : vectors) {
            if (vector.dimensions() != other.dimensions()) {
                return false;
            }
        }
        return true;
    }

    /** Returns how well the text answers a query: mostly by its best passage, partly by its first line. */
    float closeness(Vector query) {
        return HEAD_SHARE * vectors[0].cosine(query) + (1 - HEAD_SHARE) * bestCosine(query);
    }

    float bestCosine(Vector other) {
        float best = -1;
        for (int i = 1; i < vectors.length; i++) {
            best = Math.max(best, vectors[i].cosine(other));
        }
        return best;
    }

    int bestAgreement(Vector other) {
        int best = 0;
        for (int i = 1; i < vectors.length; i++) {
            best = Math.max(best, vectors[i].agreement(other));
        }
        return best;
    }
}
