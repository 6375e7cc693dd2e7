/**
 * What an agent is shown: the session-start text, and the replies to its calls.
 *
 * <p>Context is the scarce resource. Each text has a budget, and says what it left out and how to get it. Whatever came
 * from an entry file is data, and reaches a list only as one harmless line.
 */
@NullMarked
package dev.repomem.recall;

import org.jspecify.annotations.NullMarked;
