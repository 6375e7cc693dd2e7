package dev.repomem.search;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps the index on disk and the overlay in step with the corpus, and decides when to save. Not thread-safe. */
final class DiskCatalog implements Catalog, View.Docs {
    private final DiskIndex disk;
    private final Map<String, Embedding> unsavedVectors;
    private Overlay overlay = new Overlay();
    private @Nullable View view;
    private int saveAt = OVERLAY_SIZE;
    private boolean unwritable;

    /**
     * Opens nothing yet.
     *
     * @param model whose vectors are read and written; empty for none
     * @param unsavedVectors by key; others add to it, and saving removes from it
     */
    DiskCatalog(Path folder, String model, Map<String, Embedding> unsavedVectors) {
        this.disk = new DiskIndex(folder, model);
        this.unsavedVectors = unsavedVectors;
    }

    @Override
    public View view(List<? extends Searchable> corpus) throws IOException {
        return isCurrent(corpus) ? Objects.requireNonNull(view) : complete(partial(corpus));
    }

    @Override
    public View quickView(List<? extends Searchable> corpus) throws IOException {
        if (isCurrent(corpus)) {
            return view(corpus);
        }
        View partial = partial(corpus);
        return partial.missing().size() > QUICK_SIZE ? partial : complete(partial);
    }

    @Override
    public boolean save(List<? extends Searchable> corpus, Progress progress) throws IOException {
        view = null;
        DiskWriter.Outcome outcome = DiskWriter.save(disk, corpus, unsavedVectors, progress);
        unwritable = false;
        disk.refresh();
        if (outcome == DiskWriter.Outcome.SAVED) {
            overlay = new Overlay();
            saveAt = OVERLAY_SIZE;
            unsavedVectors.keySet().removeIf(key -> !disk.lacksVectors(key));
        }
        return outcome == DiskWriter.Outcome.SAVED;
    }

    @Override
    public boolean hasManyUnsavedVectors() {
        return !unwritable && unsavedVectors.size() > QUICK_SIZE;
    }

    @Override
    public void saveVectors() {
        if (view != null) {
            trySave(view.corpus());
        }
    }

    @Override
    public void distrust() {
        view = null;
        disk.close();
    }

    @Override
    public @Nullable Doc find(String key) {
        Doc saved = disk.find(key);
        return saved != null ? saved : overlay.find(key);
    }

    @Override
    public void close() {
        if (view != null
                && !unwritable
                && (overlay.size() > 0
                        || !unsavedVectors.isEmpty()
                        || disk.keys().size() > view.size())) {
            try {
                DiskWriter.save(disk, view.corpus(), unsavedVectors, Progress.NONE);
            } catch (IOException readOnlyOrFull) {
                // The next process indexes these few again.
            }
        }
        overlay = new Overlay();
        distrust();
    }

    @SuppressWarnings("ReferenceEquality") // A corpus is immutable, and callers keep it while nothing changes.
    private boolean isCurrent(List<? extends Searchable> corpus) {
        return view != null && view.corpus() == corpus;
    }

    private View partial(List<? extends Searchable> corpus) throws IOException {
        if (view == null) {
            disk.refresh();
        }
        view = null;
        return new View(corpus, this);
    }

    private View complete(View partial) throws IOException {
        List<? extends Searchable> corpus = partial.corpus();
        View next = partial;
        if (overlay.size() + next.missing().size() >= saveAt) {
            trySave(corpus);
            next = new View(corpus, this);
            saveAt = overlay.size() + next.missing().size() + OVERLAY_SIZE;
        }
        if (!next.missing().isEmpty()) {
            Analysis.ofAll(next.missing(), Progress.NONE, () -> overlay::add);
            next.fill(this);
        }
        view = next;
        return next;
    }

    private void trySave(List<? extends Searchable> corpus) {
        try {
            save(corpus, Progress.NONE);
        } catch (IOException readOnlyOrFull) {
            // The overlay serves instead. `repomem index` reports the cause.
            unwritable = true;
        }
    }
}
