package dev.repomem.search;

/**
 * One term of a text.
 *
 * @param spelling the word as written, folded
 * @param term what the index holds: the stem
 */
record Word(String spelling, String term, Role role) {
    enum Role {
        /** A word, or one part of an identifier. */
        PART,
        /** One character of a script that is written without spaces. */
        CHARACTER,
        /** Parts or characters that stand together, as one term. It follows them and takes no place of its own. */
        WHOLE
    }
}
