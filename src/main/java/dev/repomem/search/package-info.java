/**
 * Finds entries by their words.
 *
 * <p>The caller's corpus is the truth, and every answer reflects exactly that corpus. A Lucene index on disk holds one
 * document for each {@linkplain dev.repomem.search.Searchable#key key} that it has seen. What it lacks is indexed in an
 * overlay in memory, and what the corpus lacks is hidden. So the index may be old, missing, locked or read-only, and
 * only the speed changes. The overlay is saved when it has grown, or on close, if no other process is writing.
 *
 * <p>The index is verified against its checksums whenever it is opened, and rebuilt if they or its format are wrong.
 * Deleting it costs only that rebuild.
 */
@NullMarked
package dev.repomem.search;

import org.jspecify.annotations.NullMarked;
