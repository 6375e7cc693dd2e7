/**
 * What the team and the person have configured.
 *
 * <p>The team's file arrives by {@code git pull}, so it may set only what cannot harm the person. A setting that cannot
 * be read never stops a write: it is named, and the cautious value stands in.
 */
@NullMarked
package dev.repomem.settings;

import org.jspecify.annotations.NullMarked;
