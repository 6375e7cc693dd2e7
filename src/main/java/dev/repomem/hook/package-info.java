/**
 * Answers the events of an agent's host.
 *
 * <p>A hook runs in a process of its own while the user waits, so it loads few classes. Whatever goes wrong, it blocks
 * nothing.
 */
@NullMarked
package dev.repomem.hook;

import org.jspecify.annotations.NullMarked;
