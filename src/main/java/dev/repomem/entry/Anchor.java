package dev.repomem.entry;

/**
 * Code that an entry is about.
 *
 * @param path a file or folder, relative to the repository's root
 * @param seen a sketch of its text when last confirmed, or empty
 */
public record Anchor(String path, String seen) {}
