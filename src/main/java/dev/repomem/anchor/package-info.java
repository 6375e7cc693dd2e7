/**
 * Ties an entry to the code that it is about, and tells when that code has changed.
 *
 * <p>An anchor is a path inside the work tree, with a short sketch of the file's text. The sketch is no git id, because
 * the text is often uncommitted, and similar texts get similar sketches. Comparing it with today's file needs no
 * history, so squash merges and shallow clones change nothing. Git is asked only where a missing file went.
 */
@NullMarked
package dev.repomem.anchor;

import org.jspecify.annotations.NullMarked;
