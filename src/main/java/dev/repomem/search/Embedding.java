package dev.repomem.search;

import java.nio.ByteBuffer;
import java.util.List;

/** The vectors of one text, in the order of its {@link Passages}: one for its first line, then those for the whole. */
final class Embedding {
    private final Vector[] vectors;
    private final int dimensions;
    private final long[] passageSigns;

    Embedding(List<Vector> vectors) {
        this.vectors = vectors.toArray(new Vector[0]);
        int common = vectors.get(0).dimensions();
        int width = Vector.signWords(common);
        this.passageSigns = new long[(vectors.size() - 1) * width];
        for (int i = 1; i < vectors.size(); i++) {
            if (vectors.get(i).dimensions() == common) {
                System.arraycopy(vectors.get(i).signs(), 0, passageSigns, (i - 1) * width, width);
            } else {
                common = -1;
            }
        }
        this.dimensions = common;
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

    /** Returns the dimensions of the vectors, or -1 if they differ. */
    int dimensions() {
        return dimensions;
    }

    /** Returns the {@linkplain Vector#signs signs} of all vectors but the first, one after another. */
    long[] passageSigns() {
        return passageSigns;
    }

    float headCosine(Vector other) {
        return vectors[0].cosine(other);
    }

    float bestCosine(Vector other) {
        float best = -1;
        for (int i = 1; i < vectors.length; i++) {
            best = Math.max(best, vectors[i].cosine(other));
        }
        return best;
    }
}
