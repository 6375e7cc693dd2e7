package dev.repomem.recall;

import dev.repomem.anchor.Anchors;
import dev.repomem.memory.Library;
import dev.repomem.store.Card;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds the entries that are anchored to files. */
final class FileNotes {
    private FileNotes() {}

    private record Anchored(Card card, int nearness) {}

    /** Returns those about the files themselves, then those about ever wider folders; of equals the newest first. */
    static List<Card> about(List<String> paths, Library library) {
        List<Anchored> found = new ArrayList<>();
        for (Card card : library.cards()) {
            int nearness = card.files().isEmpty() ? 0 : nearness(library.filesOf(card), paths);
            if (nearness > 0 && LiteIndex.isMember(card, library)) {
                found.add(new Anchored(card, nearness));
            }
        }
        return found.stream()
                .sorted(Comparator.comparingInt(Anchored::nearness)
                        .thenComparing(anchored -> anchored.card().severity())
                        .thenComparingLong(anchored -> anchored.card().created())
                        .reversed())
                .map(Anchored::card)
                .toList();
    }

    private static int nearness(List<String> files, List<String> paths) {
        int nearness = 0;
        for (String file : files) {
            String anchor = Anchors.plain(file);
            for (String path : paths) {
                if (path.equals(anchor)) {
                    return Integer.MAX_VALUE;
                }
                if (path.startsWith(anchor) && path.startsWith("/", anchor.length())) {
                    nearness = Math.max(nearness, anchor.length());
                }
            }
        }
        return nearness;
    }
}
