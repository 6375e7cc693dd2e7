/**
 * The entry: its fields, its YAML file, and the line that points to it.
 *
 * <p>People edit entry files by hand and review them as diffs. So reading accepts every spelling that has one meaning
 * and names the line of one that has not, and rewriting changes only the lines that it must.
 */
@NullMarked
package dev.repomem.entry;

import org.jspecify.annotations.NullMarked;
