/**
 * Looks a memory over for what a person should attend to.
 *
 * <p>Each finding is a {@link dev.repomem.upkeep.Check} that says how to mend it. Looking changes nothing.
 */
@NullMarked
package dev.repomem.upkeep;

import org.jspecify.annotations.NullMarked;
