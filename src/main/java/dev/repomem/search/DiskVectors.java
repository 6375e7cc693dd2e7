package dev.repomem.search;

import java.io.Closeable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.util.IOUtils;

/** Keeps passages' vectors in a {@link VectorCache}, and documents' vectors until a {@link DiskCatalog} saves them. */
final class DiskVectors implements VectorStore {
    private final VectorCache cache;
    private final Map<String, Embedding> unsaved;

    /** Puts into the map, by key, what the index on disk lacks. Whoever saves that removes it. */
    DiskVectors(Path cacheFolder, String model, Map<String, Embedding> unsaved) {
        this.cache = new VectorCache(cacheFolder, model);
        this.unsaved = unsaved;
    }

    @Override
    public Map<String, Vector> find(List<String> passages) {
        Map<String, Vector> found = new HashMap<>();
        for (String passage : passages) {
            Vector vector = cache.find(passage);
            if (vector != null) {
                found.put(passage, vector);
            }
        }
        return found;
    }

    @Override
    public void add(Map<String, Vector> byPassage) {
        byPassage.forEach(cache::add);
    }

    @Override
    public Claim claim(List<String> passages) {
        List<Closeable> locks = new ArrayList<>();
        List<String> claimed = new ArrayList<>();
        for (String passage : passages) {
            Closeable lock = cache.claim(passage);
            if (lock != null) {
                locks.add(lock);
                claimed.add(passage);
            }
        }
        return new Claim(claimed, () -> IOUtils.close(locks));
    }

    @Override
    public void assign(String key, List<String> passages, List<Vector> vectors) {
        unsaved.put(key, new Embedding(vectors));
    }

    @Override
    public VectorTable table(View view) {
        return new LoadedVectors(view, unsaved);
    }

    @Override
    public String advice() {
        return " `repomem index` finishes them now.";
    }

    @Override
    public void close() {
        cache.close();
    }
}
