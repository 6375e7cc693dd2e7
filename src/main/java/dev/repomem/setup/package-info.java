/**
 * Puts repomem where an agent finds it, and tells whether it is there.
 *
 * <p>Two places change. The <em>person's</em> machine gets an installed copy, which needs no checkout and is run as
 * {@code ~/.local/bin/repomem}. The <em>project</em> gets wiring: the few settings and the skill that make a host
 * start that command. Wiring is meant to be committed, so it names no absolute path and does nothing where repomem is
 * not installed. Its text comes from {@code hooks/} and {@code skills/}, which the build packs into the jar. The
 * clone's git directory gets the merge driver, which no commit can carry.
 *
 * <p>Wiring for all of a person's projects goes into their hosts' own settings instead. {@code Profile} lists each
 * host's parts and their two places; a {@code Piece} adds, finds and removes one part in a file's text.
 *
 * <p>The project's files are somebody else's, and may have arrived by {@code git pull}. Only our own keys change, a
 * file that cannot be understood is left alone and named, no link is followed out of the project, and no command that
 * is found in them is run. Every step can be repeated, and none commits.
 */
@NullMarked
package dev.repomem.setup;

import org.jspecify.annotations.NullMarked;
