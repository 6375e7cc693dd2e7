package dev.repomem.anchor;

import dev.repomem.system.OneLine;
import java.util.Locale;

/**
 * How the code at an anchor differs from what the entry knew.
 *
 * @param now where the code is today, or was last
 * @param percent roughly how much of the text differs, for {@link State#CHANGED}
 */
public record Drift(String path, String now, State state, int percent) {
    private static final int PATH_SHOWN = 80;

    public enum State {
        /** Renamed, and otherwise much the same. */
        MOVED,
        CHANGED,
        DELETED,
        /** Not here, and git knows of no deletion: the clone is shallow, or the code is on another branch. */
        MISSING
    }

    public boolean isStale() {
        return state != State.MOVED;
    }

    /** Returns a few words for a pointer. */
    public String brief() {
        return OneLine.of(now, PATH_SHOWN) + " " + state.name().toLowerCase(Locale.ROOT);
    }

    /** Returns a clause that says all that is known. */
    public String describe() {
        String old = OneLine.of(path, 300);
        String moved = old + " is now " + OneLine.of(now, 300);
        String subject = path.equals(now) ? old : moved + ", which";
        return switch (state) {
            case MOVED -> moved;
            case CHANGED -> subject + " has changed in substance (about " + percent + "% of its text differs)";
            case DELETED -> subject + " has been deleted";
            case MISSING -> subject + " is missing from this checkout";
        };
    }
}
