package dev.repomem.setup;

/**
 * One thing that was looked at.
 *
 * @param remedy what to do about the finding; empty when it is {@link State#OK}
 */
public record Check(State state, String finding, String remedy) {
    /** A warning leaves repomem working; a failure does not. */
    public enum State {
        OK,
        WARNING,
        FAILED
    }

    static Check ok(String finding) {
        return new Check(State.OK, finding, "");
    }

    static Check warning(String finding, String remedy) {
        return new Check(State.WARNING, finding, remedy);
    }

    static Check failed(String finding, String remedy) {
        return new Check(State.FAILED, finding, remedy);
    }
}
