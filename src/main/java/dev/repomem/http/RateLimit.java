package dev.repomem.http;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Allows each key so many requests a minute, all at once if it has been idle for as long. Thread-safe. It remembers
 * every key, so keys must not be a stranger's to choose.
 */
public final class RateLimit {
    private static final Duration WINDOW = Duration.ofMinutes(1);

    private final int perMinute;
    private final Clock clock;
    private final Map<String, Instant> paidUntil = new HashMap<>();

    public RateLimit(int perMinute, Clock clock) {
        this.perMinute = perMinute;
        this.clock = clock;
    }

    public int perMinute() {
        return perMinute;
    }

    /** Counts a request and returns nothing, or returns how long until one is allowed. A refused one does not count. */
    public synchronized Optional<Duration> take(String key) {
        Instant now = clock.instant();
        Instant full = now.plus(WINDOW);
        Instant paid = paidUntil.getOrDefault(key, now);
        // Beyond the window only if the clock has been set back.
        Instant from = paid.isBefore(now) || paid.isAfter(full) ? now : paid;
        Instant next = from.plus(WINDOW.dividedBy(perMinute));
        if (next.isAfter(full)) {
            return Optional.of(Duration.between(full, next));
        }
        paidUntil.put(key, next);
        return Optional.empty();
    }
}
