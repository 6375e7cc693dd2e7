/**
 * Merges two versions of one entry's file, for git.
 *
 * <p>Values and layout are merged apart. {@code FieldMerge} runs twice, and gives way to another side each time: where
 * its two results differ, the entry is disputed. {@code MergedFile} then spells them with both sides' comments, and puts
 * conflict markers round the lines that differ, so that each side of the markers reads as a whole entry.
 *
 * <p>Every value of a result comes from a version that git holds already, so nothing here passes the credential gate.
 * What cannot be read as an entry gets git's own merge.
 */
@NullMarked
package dev.repomem.merge;

import org.jspecify.annotations.NullMarked;
