/**
 * Serves memory to callers on other machines: who they are, and the projects that are kept for them.
 *
 * <p>A caller is known by a token, and names projects, never paths. Git stays the truth for every served project.
 */
@NullMarked
package dev.repomem.hosting;

import org.jspecify.annotations.NullMarked;
