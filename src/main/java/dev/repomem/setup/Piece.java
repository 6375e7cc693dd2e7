package dev.repomem.setup;

import java.io.IOException;

/**
 * What is ours in one file, as operations on that file's text. Empty text stands for no file. Each operation throws,
 * with the cause, if the text cannot be understood or changed safely.
 */
interface Piece {
    enum State {
        MISSING,
        /** Some of it is missing, or is another release's. */
        OUTDATED,
        CURRENT,
        /** A person has made it their own, so it is neither changed nor run. */
        ADAPTED
    }

    /** Returns what to call it in a message. */
    String name();

    State stateIn(String text) throws IOException;

    String addTo(String text) throws IOException;

    /** Returns the text without it. What a person has adapted may stay. */
    String removeFrom(String text) throws IOException;
}
