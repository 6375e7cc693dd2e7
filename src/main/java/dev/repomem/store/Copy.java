package dev.repomem.store;

import java.time.Instant;

/** A version of an entry's file that the ledger or the trash holds. */
public final class Copy {
    public enum Kind {
        /** A write in the ledger that no commit is known to hold. */
        UNCOMMITTED,
        /** A write in the ledger that was committed, or that a newer change overtook. */
        WRITTEN,
        DELETED,
        /** What a restore replaced. */
        REPLACED
    }

    private final Kind kind;
    private final String path;
    private final Instant time;
    private final String base;
    private final byte[] bytes;

    Copy(Kind kind, String path, Instant time, String base, byte[] bytes) {
        this.kind = kind;
        this.path = path;
        this.time = time;
        this.base = base;
        this.bytes = bytes;
    }

    public Kind kind() {
        return kind;
    }

    public String path() {
        return path;
    }

    public Instant time() {
        return time;
    }

    /** Tells whether this write made the file. */
    public boolean adds() {
        return base.equals(EntryFile.ABSENT);
    }

    /** Tells whether this write was made on top of a file. */
    public boolean follows(EntryFile file) {
        return base.equals(file.version());
    }

    /** Parses the copy. */
    public EntryFile file() {
        return new EntryFile(path, bytes);
    }

    /** Tells without parsing whether this can be the file of an entry. */
    public boolean mentions(String id) {
        return Past.mentions(path, bytes, id);
    }
}
