/**
 * The PostgreSQL database that the replicas of an HTTP server share.
 *
 * <p>It has two schemas, each with versioned migrations of its own among this package's resources. {@code repomem}
 * ({@code kept/}) holds what exists nowhere else and must be backed up. {@code repomem_index} ({@code index/}) holds what
 * can be made again from git. Statements name tables without their schema. A released migration never changes.
 *
 * <p>No failure that leaves this package shows the password, or a value that a statement was given.
 */
@NullMarked
package dev.repomem.database;

import org.jspecify.annotations.NullMarked;
