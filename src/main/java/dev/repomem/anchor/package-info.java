/**
 * Ties an entry to the code that it is about.
 *
 * <p>An anchor is a path inside the work tree, with a short sketch of the file's text. The sketch is no git id, because
 * the text is often uncommitted, and similar texts get similar sketches.
 */
@NullMarked
package dev.repomem.anchor;

import org.jspecify.annotations.NullMarked;
