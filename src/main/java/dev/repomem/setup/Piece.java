package dev.repomem.setup;

import java.io.IOException;

/**
 * What is ours in one file, as operations on that file's text. Empty text stands for no file. Each operation throws,
 * with the cause, if the text cannot be understood or changed safely.
 */
interface Piece {
    String SERVER = "the repomem server";
    String HOOKS = "repomem's hooks";

    enum State {
        MISSING,
        /** Some of it is missing, or is another release's. */
        OUTDATED,
        CURRENT,
        /** It is in somebody else's words, so it is never run or removed. */
        ADAPTED
    }

    /** Returns what to call it in a message. */
    String name();

    State stateIn(String text) throws IOException;

    String addTo(String text) throws IOException;

    /** Returns the text without it. What a person has adapted may stay. */
    String removeFrom(String text) throws IOException;
}
