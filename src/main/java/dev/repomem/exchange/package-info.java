/**
 * Brings notes in from other tools, and takes entries out.
 *
 * <p>{@link dev.repomem.exchange.Sources} finds and decodes files, {@link dev.repomem.exchange.Formats} tells what each
 * one is, and a reader for that format turns it into {@link dev.repomem.exchange.Note}s. Readers only see text: they
 * change no source, take time in proportion to their input, and say what they leave out. The memory's own
 * {@link dev.repomem.memory.Intake} then applies the credential gate and recognises what it has already.
 *
 * <p>Exports are made of masked entries only.
 */
@NullMarked
package dev.repomem.exchange;

import org.jspecify.annotations.NullMarked;
