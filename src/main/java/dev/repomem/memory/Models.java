package dev.repomem.memory;

import dev.repomem.search.Embedder;
import dev.repomem.settings.Semantic;
import dev.repomem.system.Environment;
import java.io.Closeable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The embedding models of one process, so that its projects share one in memory. Thread-safe. */
public final class Models implements Closeable {
    private final Environment environment;
    private final Map<Semantic, Embedder> open = new HashMap<>();

    public Models(Environment environment) {
        this.environment = environment;
    }

    /** Returns the model that a setting names. It is loaded when it is first used. */
    synchronized Optional<Embedder> of(Semantic setting) {
        return setting instanceof Semantic.Off
                ? Optional.empty()
                : Optional.of(open.computeIfAbsent(setting, this::make));
    }

    /** Frees the models; close every memory that uses them first. */
    @Override
    public synchronized void close() {
        for (Embedder embedder : open.values()) {
            embedder.close();
        }
        open.clear();
    }

    private Embedder make(Semantic setting) {
        return setting instanceof Semantic.Endpoint endpoint
                ? Embedder.endpoint(endpoint.url(), endpoint.model(), endpoint.key())
                : Embedder.bundled(environment.repomemHome().resolve("cache").resolve("model"));
    }
}
