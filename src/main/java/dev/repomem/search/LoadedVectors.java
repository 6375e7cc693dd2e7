package dev.repomem.search;

import dev.repomem.memory.Comparison;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The vectors of one view, in memory. The signs of all passages lie in one array: running the model empties the
 * processor's cache, and following a pointer for each text would then cost more than the model did.
 */
final class LoadedVectors implements VectorTable {
    private final View view;
    private final Map<String, Embedding> unsaved;
    private final @Nullable Embedding[] embeddings;
    private List<Integer> gaps = new ArrayList<>();

    /** Zero while there are no vectors, and negative if they differ. */
    private int dimensions;

    private int passages;
    private int[] positionOfPassage;
    private long[] signs = {};

    /** Takes from the map, whenever it is asked for its gaps, what the documents lack. */
    LoadedVectors(View view, Map<String, Embedding> unsaved) {
        this.view = view;
        this.unsaved = unsaved;
        this.embeddings = new Embedding[view.size()];
        this.positionOfPassage = new int[view.size() + view.size() / 2];
        for (int position = 0; position < view.size(); position++) {
            if (view.has(position)) {
                place(position, view.doc(position).embedding());
            }
        }
    }

    @Override
    public View view() {
        return view;
    }

    @Override
    public List<Integer> gaps() {
        List<Integer> before = gaps;
        gaps = new ArrayList<>();
        for (int position : before) {
            place(position, unsaved.get(view.doc(position).key()));
        }
        return gaps;
    }

    @Override
    public boolean has(int position) {
        return embeddings[position] != null;
    }

    @Override
    public Comparison compare(Vector vector) {
        return new Comparison() {
            @Override
            public int[] candidates(int count, IntToDoubleFunction weight) {
                return Best.of(agreements(vector), count, weight);
            }

            @Override
            public float headCosine(int position) {
                return get(position).headCosine(vector);
            }

            @Override
            public float bestCosine(int position) {
                return get(position).bestCosine(vector);
            }
        };
    }

    private Embedding get(int position) {
        return Objects.requireNonNull(embeddings[position]);
    }

    @Override
    public boolean fits(Vector vector) {
        return dimensions == 0 || dimensions == vector.dimensions();
    }

    /**
     * Returns, by position, one more than the number of dimensions in which the best passage has the vector's sign: a
     * rough cosine, at a twentieth of the cost.
     */
    private float[] agreements(Vector vector) {
        long[] wanted = vector.signs();
        float[] agreements = new float[embeddings.length];
        for (int passage = 0, at = 0; passage < passages; passage++) {
            int agreement = 1 + dimensions;
            for (long word : wanted) {
                agreement -= Long.bitCount(word ^ signs[at++]);
            }
            if (agreement > agreements[positionOfPassage[passage]]) {
                agreements[positionOfPassage[passage]] = agreement;
            }
        }
        return agreements;
    }

    private void place(int position, @Nullable Embedding embedding) {
        if (embedding == null) {
            gaps.add(position);
            return;
        }
        embeddings[position] = embedding;
        dimensions = dimensions == 0 || dimensions == embedding.dimensions() ? embedding.dimensions() : -1;
        if (dimensions < 0) {
            return;
        }
        long[] added = embedding.passageSigns();
        int width = Vector.signWords(dimensions);
        int after = passages + added.length / width;
        if (after > positionOfPassage.length) {
            positionOfPassage = Arrays.copyOf(positionOfPassage, after + after / 2);
        }
        if (after * width > signs.length) {
            signs = Arrays.copyOf(signs, positionOfPassage.length * width);
        }
        System.arraycopy(added, 0, signs, passages * width, added.length);
        Arrays.fill(positionOfPassage, passages, after, position);
        passages = after;
    }
}
