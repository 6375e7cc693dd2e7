/**
 * Keeps credentials from going where they must not.
 *
 * <p>The {@link dev.repomem.secrets.Detector} finds them in text. On the way in, the {@link dev.repomem.secrets.Gate}
 * keeps a value only where {@link dev.repomem.secrets.Visibility} says that every remote is private; the store accepts
 * only a {@link dev.repomem.secrets.Cleared}, and only the gate makes one, so no write can go round it. On the way out,
 * {@link dev.repomem.secrets.Masks} hides every value, kept or not, from all but a reader who opens the entry.
 */
@NullMarked
package dev.repomem.secrets;

import org.jspecify.annotations.NullMarked;
