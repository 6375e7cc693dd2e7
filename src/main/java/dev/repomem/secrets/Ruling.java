package dev.repomem.secrets;

import java.util.List;
import java.util.Optional;

/**
 * What the gate did with an entry's credentials, each named by its kind.
 *
 * @param kept new values that were let in
 * @param redacted new values that were not
 * @param removed values that the destination had, and that the entry no longer holds
 * @param verdict why, if there was a new value
 */
public record Ruling(List<String> kept, List<String> redacted, List<String> removed, Optional<Verdict> verdict) {
    static final Ruling NOTHING_FOUND = new Ruling(List.of(), List.of(), List.of(), Optional.empty());
}
