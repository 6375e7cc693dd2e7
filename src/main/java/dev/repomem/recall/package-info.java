/**
 * What an agent is shown: the replies to its calls, and what {@link dev.repomem.recall.Recall} says unasked at each moment
 * of a session.
 *
 * <p>Context is the scarce resource. Each text has a budget, and says what it left out and how to get it. Whatever came
 * from an entry file is data, and reaches a list only as one harmless line. An entry that is quoted unasked is
 * masked, has a bar before each line, and comes once in a context. Nothing here approves an action.
 */
@NullMarked
package dev.repomem.recall;

import org.jspecify.annotations.NullMarked;
