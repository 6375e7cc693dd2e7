package dev.repomem.store;

import java.nio.file.Path;
import java.util.List;

/**
 * What became of the earlier writes that were still to be committed.
 *
 * @param writes how many the delivery concerns
 * @param ignored the paths of those that git ignores, which stay uncommitted
 * @param setAside the ledger's copies of those that a newer change to the same file overtook
 */
public record CaughtUp(int writes, Delivery delivery, List<String> ignored, List<Path> setAside) {
    static final CaughtUp NOTHING = new CaughtUp(0, new Delivery.Unchanged(), List.of(), List.of());
}
