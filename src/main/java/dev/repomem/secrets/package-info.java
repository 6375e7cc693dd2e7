/**
 * Keeps credentials from going where they must not.
 *
 * <p>The store accepts only a {@link dev.repomem.secrets.Cleared}, and only the gate makes one, so no write can go round it.
 */
@NullMarked
package dev.repomem.secrets;

import org.jspecify.annotations.NullMarked;
