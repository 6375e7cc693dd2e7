/**
 * Answers the events of an agent's host.
 *
 * <p>Each host has one translator, which turns the host's JSON into moments and a response into the host's JSON. What
 * is said, and when, is decided in {@link dev.repomem.recall}, alike for all hosts.
 *
 * <p>A hook runs in a process of its own while the user waits, so this package uses no data binding, regular
 * expression or stream. It prints a whole answer or nothing, and no answer approves a tool call or asks the user.
 */
@NullMarked
package dev.repomem.hook;

import org.jspecify.annotations.NullMarked;
