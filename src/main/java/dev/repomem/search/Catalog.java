package dev.repomem.search;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Keeps the words of a back end in step with the corpus. Not thread-safe. */
interface Catalog extends Closeable {
    /** How many texts count as few: saving them is not yet worth a commit. */
    int OVERLAY_SIZE = 128;
    /** The most texts that a caller in a hurry has indexed. */
    int QUICK_SIZE = 500;

    /** Returns a view of the whole corpus, valid until the next call. */
    View view(List<? extends Searchable> corpus) throws IOException;

    /** As {@link #view} if that takes little work; otherwise the view lacks whatever is not indexed yet. */
    View quickView(List<? extends Searchable> corpus) throws IOException;

    /** Makes the back end hold exactly this corpus, and tells whether it did; it does not while another is writing. */
    boolean save(List<? extends Searchable> corpus, Progress progress) throws IOException;

    /**
     * Ends the reading for one answer.
     *
     * @throws IOException if the view has lost documents meanwhile, so that the answer may be wrong
     */
    default void confirm() throws IOException {}

    /** Tells whether there are so many vectors to save that the next process would be slow to fetch them from the cache. */
    default boolean hasManyUnsavedVectors() {
        return false;
    }

    /** Saves the vectors now, in case the process is never closed. */
    default void saveVectors() {}

    /** Forgets what it knows of the back end, so that the next view reads it again. */
    void distrust();

    @Override
    void close();
}
