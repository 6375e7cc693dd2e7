package dev.repomem.journal;

import dev.repomem.entry.Kind;
import dev.repomem.entry.Outcome;
import dev.repomem.entry.Session;
import dev.repomem.memory.Arguments;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.SessionRecords;
import dev.repomem.store.Card;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The sessions and what was learned in a period, each newest first. */
public final class Period {
    private static final int MOST_SESSIONS_READ = 300;
    private static final Pattern SETBACK = Pattern.compile(
            "(?i)\\b(?:failed|(?:did|does)(?: not|n['’]t) (?:work|help)|no (?:luck|effect)|reverted|made it worse)\\b");

    private final Memory memory;
    private final Library library;
    private final List<Card> cards;

    /** Takes {@code since} and {@code tag} as a search does. */
    public Period(Memory memory, Library library, Arguments arguments) {
        this.memory = memory;
        this.library = library;
        Map<String, Object> filters = new HashMap<>();
        arguments.word("since").ifPresent(since -> filters.put("since", since));
        arguments.word("tag").ifPresent(tag -> filters.put("tag", tag));
        long oldest = SessionRecords.oldestKept(memory.settings(), memory.now());
        this.cards = memory.select(new Arguments(filters), library).stream()
                .filter(card -> !SessionRecords.isExpired(card, oldest))
                .sorted(Comparator.comparingLong(Card::created).reversed())
                .toList();
    }

    /** Something that a session tried in vain. */
    public record Approach(String text, Card session) {}

    /** A file, and how many sessions touched it. */
    public record Touched(String path, long sessions) {}

    public List<Card> ofKind(Kind kind) {
        return cards.stream().filter(card -> card.kind() == kind).toList();
    }

    /** Takes null for the sessions whose outcome nobody stated. */
    public List<Card> sessions(@Nullable Outcome outcome) {
        return ofKind(Kind.SESSION).stream()
                .filter(card -> card.outcome() == outcome)
                .toList();
    }

    /** Returns the approaches of the newest sessions that were not completed, and those that say that they failed. */
    public List<Approach> failedApproaches() throws IOException {
        List<Approach> failed = new ArrayList<>();
        List<Card> stated = ofKind(Kind.SESSION).stream()
                .filter(card -> card.outcome() != null)
                .limit(MOST_SESSIONS_READ)
                .toList();
        for (Card card : stated) {
            Optional<Session> session =
                    memory.read(card, library).map(opened -> opened.entry().session());
            for (String approach : session.map(Session::approaches).orElse(List.of())) {
                if (card.outcome() != Outcome.COMPLETED
                        || SETBACK.matcher(approach).find()) {
                    failed.add(new Approach(approach, card));
                }
            }
        }
        return failed;
    }

    /** Returns the files of the sessions, the most touched first. */
    public List<Touched> files() {
        Map<String, Long> counts = ofKind(Kind.SESSION).stream()
                .flatMap(card -> card.files().stream().distinct())
                .collect(Collectors.groupingBy(path -> path, TreeMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .map(count -> new Touched(count.getKey(), count.getValue()))
                .sorted(Comparator.comparingLong(Touched::sessions).reversed())
                .toList();
    }
}
