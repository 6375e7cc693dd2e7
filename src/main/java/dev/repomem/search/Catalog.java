package dev.repomem.search;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the index on disk and the overlay in step with the corpus, and decides when to save. Not thread-safe. */
final class Catalog implements Closeable {
    /** How many texts the overlay takes before saving them is worth a commit. */
    static final int OVERLAY_SIZE = 128;

    private final DiskIndex disk;
    private Overlay overlay = new Overlay();
    private @Nullable View view;
    private int saveAt = OVERLAY_SIZE;
    private boolean unwritable;

    Catalog(Path folder) {
        this.disk = new DiskIndex(folder);
    }

    /** Returns a view of the whole corpus, valid until the next call. */
    View view(List<? extends Searchable> corpus) throws IOException {
        if (view != null && isSame(view.corpus(), corpus)) {
            return view;
        }
        if (view == null) {
            disk.refresh();
        }
        view = null;
        View next = new View(corpus, disk, overlay);
        if (overlay.size() + next.missing().size() >= saveAt) {
            trySave(corpus);
            next = new View(corpus, disk, overlay);
            saveAt = overlay.size() + next.missing().size() + OVERLAY_SIZE;
        }
        if (!next.missing().isEmpty()) {
            Analyser.analyse(next.missing(), Progress.NONE, () -> overlay::add);
            next = new View(corpus, disk, overlay);
        }
        view = next;
        return next;
    }

    DiskWriter.Outcome save(List<? extends Searchable> corpus, Progress progress) throws IOException {
        view = null;
        DiskWriter.Outcome outcome = DiskWriter.save(disk, corpus, progress);
        unwritable = false;
        if (outcome == DiskWriter.Outcome.SAVED) {
            overlay = new Overlay();
            saveAt = OVERLAY_SIZE;
        } else {
            disk.refresh();
        }
        return outcome;
    }

    /** Lets go of the index on disk, so that the next view verifies it again. */
    void distrust() {
        view = null;
        disk.close();
    }

    @Override
    public void close() {
        if (view != null && !unwritable && (overlay.size() > 0 || disk.keys().size() > view.size())) {
            trySave(view.corpus());
        }
        overlay = new Overlay();
        distrust();
    }

    private void trySave(List<? extends Searchable> corpus) {
        try {
            save(corpus, Progress.NONE);
        } catch (IOException readOnlyOrFull) {
            // The overlay serves instead. `repomem index` reports the cause.
            unwritable = true;
        }
    }

    @SuppressWarnings("ReferenceEquality") // A corpus is immutable, and callers keep it while nothing changes.
    private static boolean isSame(List<?> one, List<?> other) {
        return one == other;
    }
}
