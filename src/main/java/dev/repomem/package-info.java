/**
 * A memory for coding agents that lives in the team's git repository. See {@code docs/architecture.md} for the layers.
 */
@NullMarked
package dev.repomem;

import org.jspecify.annotations.NullMarked;
