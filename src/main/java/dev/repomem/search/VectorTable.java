package dev.repomem.search;

import java.util.List;
import java.util.function.IntToDoubleFunction;

/** The vectors of one view, by position. Not thread-safe. */
interface VectorTable {
    /** The table's texts beside one vector. Cosines are only for positions that have vectors. */
    interface Comparison {
        /** Returns the positions whose best passage most often has the vector's sign, weighed as in {@link Best}. */
        int[] candidates(int count, IntToDoubleFunction weight);

        /** Hears that a position's cosines may soon be asked for, so that a remote table can work out many at once. */
        default void expect(int position) {}

        /** Returns the cosine with the text's first line. */
        float headCosine(int position);

        /** Returns the cosine with the text's closest passage. */
        float bestCosine(int position);
    }

    View view();

    /** Takes in the vectors that have arrived, and returns the positions that still have none. */
    List<Integer> gaps();

    boolean has(int position);

    /** Tells whether a vector can be compared with these; that of a model swapped under its name may not. */
    boolean fits(Vector vector);

    Comparison compare(Vector vector);
}
