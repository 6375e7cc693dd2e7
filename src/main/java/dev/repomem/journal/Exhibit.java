package dev.repomem.journal;

import dev.repomem.entry.Kind;
import dev.repomem.entry.Outcome;
import dev.repomem.entry.Pointer;
import dev.repomem.store.Card;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * A session, audit or solution that a pattern may rest on.
 *
 * @param modified its file's time in milliseconds, which orders entries that were made in the same second
 */
record Exhibit(Card card, Gist gist, Set<String> areas, long modified) {
    static final Comparator<Exhibit> OLDEST_FIRST =
            Comparator.comparingLong(Exhibit::time).thenComparingLong(Exhibit::modified);

    long time() {
        return card.created();
    }

    boolean wentBadly() {
        return wentBadly(card);
    }

    static boolean wentBadly(Card card) {
        return card.outcome() == Outcome.FAILED || card.outcome() == Outcome.PARTIAL;
    }

    /** Hooks write a record when its session ends, so its file's time counts only if the agent alone wrote it. */
    boolean beganAfter(Exhibit entry) {
        if (time() != entry.time()) {
            return time() > entry.time();
        }
        return gist.millis() > 0
                ? time() * 1_000 + gist.millis() > entry.modified
                : card.outcome() != null && modified > entry.modified;
    }

    boolean met(Fault fault) {
        return gist.faults().stream().anyMatch(own -> own.words().equals(fault.words()));
    }

    /** Returns the pointer line. A session's also has its day and outcome. */
    String line() {
        List<String> remarks = new ArrayList<>(List.of(day(time())));
        if (card.kind() == Kind.SESSION) {
            remarks.add(
                    card.outcome() == null ? "outcome unknown" : card.outcome().word());
        }
        return new Pointer(card.id(), false, card.headline(), card.tags(), List.of(String.join(", ", remarks))).line();
    }

    static String day(long time) {
        return LocalDate.ofInstant(Instant.ofEpochSecond(time), ZoneOffset.UTC).toString();
    }
}
