package dev.repomem.settings;

import java.net.URI;

/**
 * An OpenAI-compatible chat API that proposes entries from finished sessions.
 *
 * @param key empty if it takes none
 * @param mission what the person wants remembered, in their own words
 */
public record Extraction(URI url, String model, String key, String mission) {
    /** Leaves out the key, and the rest of the URL, which may hold one. */
    @Override
    public String toString() {
        return model + " at " + url.getHost();
    }
}
