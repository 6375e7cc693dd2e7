package dev.repomem.recall;

import dev.repomem.entry.Kind;
import dev.repomem.entry.Pointer;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Severity;
import dev.repomem.entry.Status;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Uses;
import dev.repomem.store.Card;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Which entries an agent is told of first, and in what order. */
public final class LiteIndex {
    private static final int POSITION_BITS = 24;
    private static final int AGE_BITS = 35;
    private static final long LATEST = (1L << AGE_BITS) - 1;

    private LiteIndex() {}

    /** A tag, and how many entries have it. */
    public record Topic(String tag, int count) implements Comparable<Topic> {
        public String shown() {
            return Pointer.shownTag(tag) + " (" + count + ")";
        }

        @Override
        public int compareTo(Topic other) {
            return count != other.count ? Integer.compare(other.count, count) : tag.compareTo(other.tag);
        }
    }

    /** Returns those of the cards that belong in the lite index. */
    static List<Card> members(List<Card> cards, Library library) {
        List<Card> members = new ArrayList<>(cards.size());
        for (Card card : cards) {
            if (isMember(card, library)) {
                members.add(card);
            }
        }
        return members;
    }

    /** No other entry is ever shown unasked. */
    static boolean isMember(Card card, Library library) {
        return !card.kind().isRecord() && library.status(card) == Status.ACTIVE;
    }

    /** Tells whether a card comes before all that are not. */
    static boolean isUrgent(Card card) {
        return card.pinned() || (card.kind() == Kind.GUARDRAIL && card.severity() == Severity.CRITICAL);
    }

    /**
     * Orders cards: pinned, critical guardrails, facts and preferences, those about changed files, the rest; each group
     * by use and age. Global ones follow the project's in the first two groups, and otherwise come last: facts and
     * preferences, lessons, the rest.
     */
    public static List<Card> ordered(List<Card> cards, Memory memory) {
        return ordered(cards, memory.uses(), memory::filesChangedOnBranch);
    }

    /** Asks for the changed files only if an entry could be about one. */
    static List<Card> ordered(List<Card> cards, Uses uses, Supplier<Set<String>> changedFiles) {
        Set<String> changed = anyHasFiles(cards) ? withFolders(changedFiles.get()) : Set.of();
        // Sorting plain numbers keeps a hook from running a comparator 100,000 times in the interpreter.
        long[] keys = new long[cards.size()];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = rank(cards.get(i), uses, changed) << POSITION_BITS | i;
        }
        Arrays.sort(keys);
        return new AbstractList<>() {
            @Override
            public Card get(int index) {
                return cards.get((int) (keys[index] & ((1 << POSITION_BITS) - 1)));
            }

            @Override
            public int size() {
                return keys.length;
            }
        };
    }

    /** Returns the cards' tags, the most used first. */
    public static List<Topic> topics(List<Card> cards) {
        Map<String, int[]> counts = new HashMap<>();
        for (Card card : cards) {
            count(card.tags(), counts);
        }
        List<Topic> topics = new ArrayList<>();
        for (Map.Entry<String, int[]> count : counts.entrySet()) {
            topics.add(new Topic(count.getKey(), count.getValue()[0]));
        }
        topics.sort(null);
        return topics;
    }

    /** A method of its own is compiled after a few hundred entries; a loop's body stays interpreted to the end. */
    private static void count(List<String> tags, Map<String, int[]> counts) {
        for (int i = 0; i < tags.size(); i++) {
            int[] count = counts.get(tags.get(i));
            if (count == null) {
                counts.put(tags.get(i), new int[] {1});
            } else {
                count[0]++;
            }
        }
    }

    private static boolean anyHasFiles(List<Card> cards) {
        for (Card card : cards) {
            if (!card.files().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private static long rank(Card card, Uses uses, Set<String> changed) {
        return tier(card, changed) << AGE_BITS | (LATEST - Math.max(0, Math.min(uses.recency(card), LATEST)));
    }

    private static long tier(Card card, Set<String> changed) {
        boolean global = card.scope() == Scope.GLOBAL;
        if (isUrgent(card)) {
            return (card.pinned() ? 0L : 2L) + (global ? 1 : 0);
        }
        if (card.whole() || card.kind() == Kind.PREFERENCE) {
            return global ? 7 : 4;
        }
        if (global) {
            return card.kind() == Kind.LESSON ? 8 : 9;
        }
        for (int i = 0; !changed.isEmpty() && i < card.files().size(); i++) {
            if (changed.contains(card.files().get(i))) {
                return 5;
            }
        }
        return 6;
    }

    /** Adds the folders above each file, spelled both ways, since an entry may be about a folder. */
    private static Set<String> withFolders(Set<String> files) {
        Set<String> paths = new HashSet<>(files);
        for (String file : files) {
            for (int slash = file.indexOf('/'); slash > 0; slash = file.indexOf('/', slash + 1)) {
                paths.add(file.substring(0, slash));
                paths.add(file.substring(0, slash + 1));
            }
        }
        return paths;
    }
}
