/**
 * Commits files to the user's repository as a guest, and reads its history and remotes.
 *
 * <p>The user's own {@code git} does all reading and writing, so their identity, filters, signing and storage formats
 * apply. JGit only builds objects and compares lines, in memory: it opens no repository and reads no settings.
 *
 * <p>A commit is built beside the user's work, from HEAD's tree and the given bytes, and is then published in three
 * steps:
 *
 * <ol>
 *   <li>git locks HEAD and the branch, provided that they are still where the commit was built;
 *   <li>the changed paths, and no others, are put in the index;
 *   <li>the branch moves.
 * </ol>
 *
 * <p>Nobody can commit or switch branch between them. If this process is killed, git sees its input end and lets go of
 * the locks. The worst that a kill leaves is our file staged but not committed, which repeating the request mends. The
 * reverse, a file in HEAD that the index lacks, would have the user's next commit delete it, and never comes about.
 */
@NullMarked
package dev.repomem.git;

import org.jspecify.annotations.NullMarked;
