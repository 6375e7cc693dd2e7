package dev.repomem.search;

/** How sure it must be that an item bears on a text, for the item to be returned. */
public enum Bar {
    /** Sharing a word is enough, and the model is not asked. */
    ANY_WORD,
    /** Someone asked, and would rather see one too many. */
    ASKED,
    /** Nobody asked, so silence is better than a guess. */
    UNASKED
}
