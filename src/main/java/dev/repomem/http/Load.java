package dev.repomem.http;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Bounds what is in hand: the requests of one key, so that it cannot take every thread, and the bytes of all large
 * bodies. Thread-safe.
 */
public final class Load {
    static final int SMALL_BODY = 64 << 10;

    private final int requestsPerKey;
    private final Map<String, Integer> requests = new HashMap<>();
    private long freeBytes;

    /** A request's part of the load, until it is closed. */
    public final class Share implements AutoCloseable {
        private final String key;
        private long bytes;

        private Share(String key) {
            this.key = key;
        }

        /** Takes room for a body, and tells whether there was any. Large bodies never crowd out a small one. */
        public boolean reserve(int bodyBytes) {
            int counted = bodyBytes > SMALL_BODY ? bodyBytes : 0;
            synchronized (Load.this) {
                if (counted > freeBytes) {
                    return false;
                }
                freeBytes -= counted;
                bytes += counted;
                return true;
            }
        }

        @Override
        public void close() {
            synchronized (Load.this) {
                requests.merge(key, -1, Integer::sum);
                requests.remove(key, 0);
                freeBytes += bytes;
            }
        }
    }

    public Load(int requestsPerKey, long bytes) {
        this.requestsPerKey = requestsPerKey;
        this.freeBytes = bytes;
    }

    /** Returns nothing if the key has all its requests in hand already. */
    public synchronized Optional<Share> admit(String key) {
        if (requests.getOrDefault(key, 0) >= requestsPerKey) {
            return Optional.empty();
        }
        requests.merge(key, 1, Integer::sum);
        return Optional.of(new Share(key));
    }
}
