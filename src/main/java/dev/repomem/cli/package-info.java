/**
 * The commands: each parses its flags, calls a use case and prints. Results go to stdout and all else to stderr.
 */
@NullMarked
package dev.repomem.cli;

import org.jspecify.annotations.NullMarked;
