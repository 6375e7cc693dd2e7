package dev.repomem.upkeep;

import dev.repomem.system.OneLine;

/**
 * Something in an entry's file that must not be merged.
 *
 * @param line where it is, or 0 if it is the file as a whole
 * @param rule a fixed word for programs
 * @param fingerprint what {@code accepted_findings} takes to pass it, or empty if it cannot be accepted
 */
public record Flaw(String path, int line, String rule, String message, String fingerprint) {
    /** Returns the flaw as one harmless line, in the form that editors and CI logs link to its place. */
    public String describe() {
        return OneLine.of(path, 300) + (line > 0 ? ":" + line : "") + ": error: " + OneLine.of(message)
                + (fingerprint.isEmpty() ? "" : " [fingerprint " + fingerprint + "]");
    }
}
