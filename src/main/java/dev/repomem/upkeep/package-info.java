/**
 * Looks a memory over for what a person should attend to.
 *
 * <p>Each finding says how to mend it. Looking changes no entry.
 */
@NullMarked
package dev.repomem.upkeep;

import org.jspecify.annotations.NullMarked;
