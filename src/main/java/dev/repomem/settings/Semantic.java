package dev.repomem.settings;

import java.net.URI;

/** Which model, if any, lets search go by meaning. */
public sealed interface Semantic {
    record Off() implements Semantic {}

    record Bundled() implements Semantic {}

    /** An OpenAI-compatible embeddings API; the key is empty if it takes none. */
    record Endpoint(URI url, String model, String key) implements Semantic {
        /** Leaves out the key, and the rest of the URL, which may hold one. */
        @Override
        public String toString() {
            return model + " at " + url.getHost();
        }
    }
}
