/**
 * Records sessions, and notices when work keeps failing in one place.
 *
 * <p>A record is an entry of kind {@code session} in the local scope, so it is searched like any other and never enters
 * git. It passes the credential gate, which keeps no credential in it.
 */
@NullMarked
package dev.repomem.journal;

import org.jspecify.annotations.NullMarked;
