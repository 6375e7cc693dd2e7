package dev.repomem.memory;

import dev.repomem.entry.Keyword;
import dev.repomem.git.Revisions;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Copy;
import dev.repomem.system.OneLine;
import java.time.Instant;
import java.util.Optional;

/** One change to one entry, with where it is recorded. It holds no credential. */
public record Version(Origin origin, EntryChange change) {
    /** How much of a commit's or a version's name is shown. */
    public static final int SHORT = 7;

    /** Where a version is kept. */
    public enum Source implements Keyword {
        /** A commit of this branch. */
        COMMIT(""),
        /** The entry as it is now, which no commit holds. */
        UNCOMMITTED("not committed"),
        /** A commit that no branch leads to any longer. */
        REFLOG("on no branch"),
        /** A write that this branch does not have. */
        LEDGER("in the ledger"),
        /** The file as a delete, a restore or a redaction found it. */
        TRASH("in the trash");

        private final String place;

        Source(String place) {
            this.place = place;
        }

        /** Says where such a version is, unless it is where one would expect. */
        public String place() {
            return place;
        }
    }

    /**
     * Who made a version, and when, as far as that is known.
     *
     * @param commit empty outside git, as are the author and the email
     * @param remark what qualifies the rest, or nothing
     */
    public record Origin(
            Source source, String commit, String author, String email, Optional<Instant> time, String remark) {
        static final Origin PRESENT = new Origin(Source.UNCOMMITTED, "", "", "", Optional.empty(), "");

        static Origin of(Source source, Revisions.Commit commit) {
            // The oldest commit of a shallow clone is credited with all that came before it.
            if (commit.shape() == Revisions.Shape.CUT) {
                return new Origin(
                        source, commit.id(), "", "", Optional.of(commit.time()), "or earlier: this clone is shallow");
            }
            return new Origin(
                    source,
                    commit.id(),
                    OneLine.of(Masks.hide(commit.author())),
                    OneLine.of(Masks.hide(commit.email())),
                    Optional.of(commit.time()),
                    commit.shape() == Revisions.Shape.MERGE ? "a merge" : "");
        }

        static Origin of(Copy copy) {
            boolean trashed = copy.kind() == Copy.Kind.DELETED || copy.kind() == Copy.Kind.REPLACED;
            return new Origin(trashed ? Source.TRASH : Source.LEDGER, "", "", "", Optional.of(copy.time()), "");
        }

        Instant order() {
            return time.orElse(Instant.MAX);
        }
    }

    /** Returns the word by which {@link Chronicle#restore} finds this version. */
    public String reference() {
        return (origin.commit().isEmpty() ? change.version() : origin.commit()).substring(0, SHORT);
    }
}
