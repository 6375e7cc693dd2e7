package dev.repomem.search;

/** Hears how far indexing has come, on the thread that asked for it. */
@FunctionalInterface
public interface Progress {
    Progress NONE = (stage, done, total) -> {};

    void report(String stage, int done, int total);
}
