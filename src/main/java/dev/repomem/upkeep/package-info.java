/**
 * Looks a memory over for what a person should attend to, guards its pushes, and syncs the global scope.
 *
 * <p>Each finding says how to mend it. Looking changes no entry; only a remedy that is applied, or a sync, does.
 */
@NullMarked
package dev.repomem.upkeep;

import org.jspecify.annotations.NullMarked;
