/**
 * The use cases, across scopes and projects: write, update, delete, get, search, history and the archive.
 *
 * <p>Every adapter calls these with named {@link dev.repomem.memory.Arguments}, so each rule stands once. A person's
 * memory is for one thread at a time, and one that is opened from a {@link dev.repomem.memory.SharedProject} for any
 * number. Several processes may share a repository freely.
 */
@NullMarked
package dev.repomem.memory;

import org.jspecify.annotations.NullMarked;
