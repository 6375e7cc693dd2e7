package dev.repomem.search;

/**
 * An item that was found.
 *
 * @param score higher is better; those of searches for one query are roughly comparable, even between corpora
 * @param excerpt one harmless line of the body, around the best match
 */
public record Hit<T>(T item, double score, String excerpt) {}
