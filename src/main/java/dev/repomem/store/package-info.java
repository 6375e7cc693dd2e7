/**
 * Keeps one scope's entry files.
 *
 * <p>The files are the truth. The catalog remembers a card for each, so that listing costs a {@code stat} and not a
 * parse; deleting it loses nothing. A write takes a lock that holds across processes, goes to the ledger, then to its
 * file, then into a commit. A crash between any two of these steps is finished by the next write.
 */
@NullMarked
package dev.repomem.store;

import org.jspecify.annotations.NullMarked;
