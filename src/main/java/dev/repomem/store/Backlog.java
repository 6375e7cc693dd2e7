package dev.repomem.store;

import java.nio.file.Path;
import java.util.List;

/**
 * The writes that no commit holds yet.
 *
 * @param pending how many {@code repomem commit} would commit
 * @param stranded the ledger's copies of those that were overtaken, or removed from or with a work tree before their commit
 */
public record Backlog(int pending, List<Path> stranded) {}
