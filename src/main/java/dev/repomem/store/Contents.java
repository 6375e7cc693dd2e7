package dev.repomem.store;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** What a store held at one moment. A store returns the same object for as long as nothing changes. */
public final class Contents {
    public static final Contents EMPTY = new Contents(List.of());

    private final List<Card> cards;
    private final List<Problem> problems = new ArrayList<>();

    Contents(Collection<Filed> files) {
        cards = new ArrayList<>(files.size());
        for (Filed file : files) {
            if (file instanceof Card card) {
                cards.add(card);
            } else {
                problems.add((Problem) file);
            }
        }
    }

    public List<Card> cards() {
        return Collections.unmodifiableList(cards);
    }

    public List<Problem> problems() {
        return Collections.unmodifiableList(problems);
    }
}
