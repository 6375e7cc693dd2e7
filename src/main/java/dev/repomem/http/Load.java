package dev.repomem.http;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Bounds what is in hand: the requests of one key, so that it cannot take every thread, and the bytes of all large
 * bodies. Thread-safe.
 */
public final class Load {
    private static final int SMALL_BODY = 64 << 10;

    private final int requestsPerKey;
    private final Map<String, Integer> requests = new HashMap<>();
    private long freeBytes;

    /** A request's part of the load, until it is closed. */
    public interface Share extends AutoCloseable {
        @Override
        void close();
    }

    public Load(int requestsPerKey, long bytes) {
        this.requestsPerKey = requestsPerKey;
        this.freeBytes = bytes;
    }

    /** Returns nothing if there is no room now. Large bodies never crowd out a small one. */
    public synchronized Optional<Share> admit(String key, int bodyBytes) {
        int counted = bodyBytes > SMALL_BODY ? bodyBytes : 0;
        if (requests.getOrDefault(key, 0) >= requestsPerKey || counted > freeBytes) {
            return Optional.empty();
        }
        requests.merge(key, 1, Integer::sum);
        freeBytes -= counted;
        return Optional.of(() -> release(key, counted));
    }

    private synchronized void release(String key, int bytes) {
        requests.merge(key, -1, Integer::sum);
        requests.remove(key, 0);
        freeBytes += bytes;
    }
}
