package dev.repomem.upkeep;

import dev.repomem.system.OneLine;

/**
 * One thing that was looked at.
 *
 * @param remedy what to do about the finding; empty when it is {@link State#OK}
 */
public record Check(State state, String finding, String remedy) {
    private static final int LONGEST = 2_000;

    /** A finding may quote a file or a program, so it is made one harmless line. */
    public Check {
        finding = OneLine.of(finding, LONGEST);
    }

    /** A warning leaves repomem working; a failure does not. */
    public enum State {
        OK,
        WARNING,
        FAILED
    }

    public static Check ok(String finding) {
        return new Check(State.OK, finding, "");
    }

    public static Check warning(String finding, String remedy) {
        return new Check(State.WARNING, finding, remedy);
    }

    public static Check failed(String finding, String remedy) {
        return new Check(State.FAILED, finding, remedy);
    }
}
