/**
 * Finds entries by their words and their meaning.
 *
 * <p>The caller's corpus is the truth, and every answer reflects exactly that corpus. A Lucene index on disk holds one
 * document for each {@linkplain dev.repomem.search.Searchable#key key} that it has seen. What it lacks is indexed in an
 * overlay in memory, and what the corpus lacks is hidden. So the index may be old, missing, locked or read-only, and
 * only the speed changes. The overlay is saved when it has grown, or on close, if no other process is writing.
 *
 * <p>The index is verified against its checksums whenever it is opened, and rebuilt if they or its format are wrong.
 * Deleting it costs only that rebuild.
 *
 * <p>Vectors are kept with the documents, but are slow to compute, so they come second: a search embeds a few texts at
 * once, leaves many to the background, and meanwhile goes by keywords. Each vector also goes to a cache, by model and
 * text, that all indexes of a clone share. No text is embedded twice, even when an index is rebuilt.
 *
 * <p>PostgreSQL can take the folder's place. A back end is a {@code Catalog} with its {@code Segment}s and a
 * {@code VectorStore} with its {@code VectorTable}s; splitting words, scoring and ranking are the same code for both. The
 * database needs no overlay, since every replica can write to it at once.
 *
 * <p>To read the code, start at {@code SearchIndex}. {@code Catalog} turns a corpus into a {@code View}, {@code Meaning}
 * adds the vectors, and {@code Ranking}, {@code Relevance} or {@code Similarity} picks the hits.
 */
@NullMarked
package dev.repomem.search;

import org.jspecify.annotations.NullMarked;
