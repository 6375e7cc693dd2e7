/**
 * The use cases, across the three scopes: write, update, delete, get and search.
 *
 * <p>Every adapter calls these with named {@link dev.repomem.memory.Arguments}, so each rule stands once. Nothing here
 * is safe for use by several threads at a time; several processes may share a repository freely.
 */
@NullMarked
package dev.repomem.memory;

import org.jspecify.annotations.NullMarked;
