package dev.repomem.journal;

import java.util.Optional;
import java.util.Set;

/**
 * Something that happened often enough to call for an audit, whether or not one has answered it.
 *
 * @param subject what repeats, to follow the words "the audit of"
 * @param audit the latest audit that is about it
 * @param since the time of the oldest evidence that it needs, in seconds since 1970
 * @param last the time of the newest
 * @param due the call, unless that audit has held
 */
record Repetition(
        String subject, Set<String> areas, Optional<Exhibit> audit, long since, long last, Optional<Trigger> due) {}
