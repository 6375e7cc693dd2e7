package dev.repomem.memory;

import dev.repomem.entry.Entry;
import dev.repomem.entry.Scope;
import java.util.List;

/**
 * An entry from outside, on its way into a scope.
 *
 * @param tags as its source spells them, for the gate
 * @param chosen whether the person named that scope
 * @param exported whether it was an entry before, so that its id, date and files stay as they are
 */
public record Arrival(Entry entry, List<String> tags, Scope scope, boolean chosen, boolean exported) {}
