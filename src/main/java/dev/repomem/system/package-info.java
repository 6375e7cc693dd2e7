/**
 * What every layer needs from the machine: the environment, child processes, files that survive a crash, and errors
 * that a person can act on.
 *
 * <p>Only {@code Main} reads the real environment. Everything else is handed an {@link dev.repomem.system.Environment},
 * so a test can give each case a home folder of its own.
 */
@NullMarked
package dev.repomem.system;

import org.jspecify.annotations.NullMarked;
