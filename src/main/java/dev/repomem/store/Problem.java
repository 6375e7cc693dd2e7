package dev.repomem.store;

import dev.repomem.entry.Scope;
import dev.repomem.secrets.Masks;
import dev.repomem.system.OneLine;

/**
 * A file that cannot be read as an entry. It is never rewritten.
 *
 * @param line where the cause is, or 0 if it is the file as a whole
 */
public record Problem(Scope scope, String path, int line, String cause) implements Filed {
    /** Returns the path, line and cause as one harmless line. */
    public String describe() {
        return OneLine.of(Masks.hide(path), 200)
                + (line > 0 ? ":" + line : "")
                + (scope == Scope.PROJECT ? ": " : " (" + scope.word() + "): ")
                + OneLine.of(cause, 300);
    }
}
