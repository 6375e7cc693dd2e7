package dev.repomem.upkeep;

import dev.repomem.entry.Keyword;
import dev.repomem.secrets.Masks;
import dev.repomem.system.OneLine;
import java.util.Locale;

/**
 * Something in an entry's file that a reviewer should know before merging it.
 *
 * @param line where it is, or 0 if it is the file as a whole
 * @param fingerprint what {@code accepted_findings} takes to pass it, or empty if it cannot be accepted
 */
public record Flaw(String path, int line, Rule rule, String message, String fingerprint) {
    public enum Rule implements Keyword {
        UNREADABLE,
        CONFLICT,
        DUPLICATE_ID,
        CREDENTIAL,
        INVISIBLE,
        NEAR_DUPLICATE,
        DANGLING_SUPERSEDES,
        SUSPICIOUS_ORDER,
        STALE;

        /** An error fails the check; the rest are warnings. */
        public boolean isError() {
            return compareTo(INVISIBLE) <= 0;
        }

        public String level() {
            return isError() ? "error" : "warning";
        }

        @Override
        public String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** A message may quote the file, so it is made one harmless line. A name given by hand may hold a credential. */
    public Flaw {
        path = Masks.hide(path);
        message = Masks.hide(OneLine.of(message));
    }

    /** Returns the file and line, in the form that editors and CI logs link to. */
    public String place() {
        return OneLine.of(path, 300) + (line > 0 ? ":" + line : "");
    }

    public String describe() {
        return place() + ": " + rule.level() + ": " + message
                + (fingerprint.isEmpty() ? "" : " [fingerprint " + fingerprint + "]");
    }
}
