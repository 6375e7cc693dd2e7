package dev.repomem.memory;

import dev.repomem.store.Card;
import java.time.Instant;
import java.util.Map;

/**
 * How much each entry has been opened on this machine. Immutable.
 *
 * <p>A use counts half as much after each {@value #HALF_LIFE_DAYS} days. Any number of uses therefore weigh as much as
 * a single one at some later time, and that time is all that has to be kept or compared.
 */
public final class Uses {
    static final Uses NONE = new Uses(Map.of());

    private static final int HALF_LIFE_DAYS = 30;
    private static final double SECONDS_PER_E = HALF_LIFE_DAYS * 86_400 / Math.log(2);

    private final Map<String, Long> secondsById;

    Uses(Map<String, Long> secondsById) {
        this.secondsById = secondsById;
    }

    /** Returns the time, in seconds since 1970, that ranks an entry: its creation counts as its first use. */
    public long recency(Card card) {
        Long used = secondsById.isEmpty() ? null : secondsById.get(card.id());
        return used == null ? card.created() : sum(used, card.created());
    }

    /** Returns how many uses just now would weigh as much as all of an entry's, to the nearest whole one. */
    public long recent(Card card, Instant now) {
        Long used = secondsById.get(card.id());
        return used == null ? 0 : Math.round(Math.exp((used - now.getEpochSecond()) / SECONDS_PER_E));
    }

    /** Returns 0 for an entry that is never opened, a half for one opened once just now, and at most 1. */
    double strength(Card card, Instant now) {
        Long used = secondsById.get(card.id());
        return used == null ? 0 : 1 / (1 + Math.exp((now.getEpochSecond() - used) / SECONDS_PER_E));
    }

    /** Returns the time of the one use that weighs as much as these two. */
    static long sum(long one, long other) {
        double weight = Math.exp(-Math.abs((double) one - other) / SECONDS_PER_E);
        return Math.max(one, other) + Math.round(SECONDS_PER_E * Math.log1p(weight));
    }
}
