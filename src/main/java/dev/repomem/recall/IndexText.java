package dev.repomem.recall;

import static dev.repomem.recall.Budget.bytes;

import dev.repomem.entry.Scope;
import dev.repomem.memory.Library;
import dev.repomem.memory.Place;
import dev.repomem.store.Card;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * As much of the lite index as fits a session's start. In a project the person's global entries get a sixth of the
 * room: no more, however little the project has, and less only for what the project has pinned or marked critical.
 */
final class IndexText {
    private static final String PRECEDENCE = "Where a (global) note and this project's differ, the project's holds.\n";
    private static final String MORE =
            " more: memory_read_lite lists them, by tag if given one; memory_search finds them.\n";

    /** Room for the line that counts what was left out. */
    private static final int COUNT_BYTES = 110;

    private static final int PARTS = 6;

    /** How many global lines may prove too long before the search for shorter ones ends. */
    private static final int MOST_SKIPPED = 8;

    private final List<Card> ordered;
    private final Library library;
    private final Map<Integer, String> linesByPosition = new TreeMap<>();
    private int left;

    private IndexText(List<Card> ordered, Library library, int room) {
        this.ordered = ordered;
        this.library = library;
        this.left = room;
    }

    /**
     * Returns at most {@code room} bytes, and adds the cards that they show to {@code listed}.
     *
     * @param ordered as {@link LiteIndex#ordered} leaves them
     */
    static String of(List<Card> ordered, Library library, Place place, int room, List<Card> listed) {
        if (ordered.isEmpty()) {
            return "";
        }
        IndexText index = new IndexText(ordered, library, room - 1 - COUNT_BYTES);
        String closing = "";
        if (place instanceof Place.Project) {
            closing = index.share() ? PRECEDENCE : "";
        } else {
            index.addGlobal(0, index.left);
        }
        StringBuilder text = new StringBuilder("\n");
        for (Map.Entry<Integer, String> line : index.linesByPosition.entrySet()) {
            listed.add(ordered.get(line.getKey()));
            text.append(line.getValue());
        }
        int more = ordered.size() - index.linesByPosition.size();
        return text + (more > 0 ? more + MORE : "") + closing;
    }

    /** Chooses the lines, and tells whether some are the project's and some global. */
    private boolean share() {
        int share = left / PARTS;
        int urgent = 0;
        while (urgent < ordered.size() && LiteIndex.isUrgent(ordered.get(urgent))) {
            urgent++;
        }
        if (!addOwn(0, urgent)) {
            return false;
        }
        int own = linesByPosition.size();
        addGlobal(urgent, Math.min(left, share) - PRECEDENCE.length());
        int global = linesByPosition.size() - own;
        left -= global > 0 ? PRECEDENCE.length() : 0;
        addOwn(urgent, ordered.size());
        return global > 0 && linesByPosition.size() > global;
    }

    /** Tells whether all of them fit. */
    private boolean addOwn(int from, int to) {
        for (int position = from; position < to; position++) {
            if (!isGlobal(position) && !add(position, left)) {
                return false;
            }
        }
        return true;
    }

    /** They are among the first {@code urgent} cards and at the end, so the project's many others need no look. */
    private void addGlobal(int urgent, int share) {
        int tail = ordered.size();
        while (tail > urgent && isGlobal(tail - 1)) {
            tail--;
        }
        int kept = left - share;
        int skipped = 0;
        int position = urgent == 0 ? tail : 0;
        while (position < ordered.size() && skipped < MOST_SKIPPED) {
            if (isGlobal(position) && !add(position, left - kept)) {
                skipped++;
            }
            position = position + 1 == urgent ? tail : position + 1;
        }
    }

    private boolean add(int position, int most) {
        String line = library.pointer(ordered.get(position)).line() + "\n";
        int bytes = bytes(line);
        if (bytes > most) {
            return false;
        }
        left -= bytes;
        linesByPosition.put(position, line);
        return true;
    }

    private boolean isGlobal(int position) {
        return ordered.get(position).scope() == Scope.GLOBAL;
    }
}
