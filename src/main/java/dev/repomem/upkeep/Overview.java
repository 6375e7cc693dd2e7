package dev.repomem.upkeep;

import dev.repomem.entry.Kind;
import dev.repomem.entry.Outcome;
import dev.repomem.entry.Status;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.SessionRecords;
import dev.repomem.store.Card;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A memory in figures. Sessions count only in {@link #spans}.
 *
 * @param topics of the active entries, the largest first
 * @param spans up to today, oldest first, and each of {@code spanDays} days in UTC
 */
public record Overview(
        int active, int stale, int archived, int untagged, List<Topic> topics, int spanDays, List<Span> spans) {
    private static final int MOST_SPANS = 30;
    private static final int WEEK = 7;

    public record Topic(String tag, int entries, int stale) {}

    /** The sessions of some days, counted by outcome, and those that stated none. */
    public record Span(LocalDate start, Map<Outcome, Integer> outcomes, int unstated) {
        public int sessions() {
            return unstated
                    + outcomes.values().stream().mapToInt(count -> count).sum();
        }
    }

    public static Overview of(Memory memory) throws IOException {
        Library library = memory.library();
        long oldest = SessionRecords.oldestKept(memory.settings(), memory.now());
        List<Card> sessions = new ArrayList<>();
        List<Card> active = new ArrayList<>();
        int archived = 0;
        for (Card card : library.cards()) {
            if (card.kind() == Kind.SESSION) {
                sessions.add(card);
            } else if (library.status(card) == Status.ACTIVE) {
                active.add(card);
            } else if (library.status(card) == Status.ARCHIVED) {
                archived++;
            }
        }
        sessions.removeIf(card -> SessionRecords.isExpired(card, oldest));
        List<Card> stale = active.stream()
                .filter(card -> !library.staleFiles(card).isEmpty())
                .toList();
        int untagged =
                (int) active.stream().filter(card -> card.tags().isEmpty()).count();
        LocalDate today = LocalDate.ofInstant(memory.now(), ZoneOffset.UTC);
        long longestAgo =
                sessions.stream().mapToLong(card -> daysAgo(card, today)).max().orElse(0);
        int spanDays = longestAgo < MOST_SPANS ? 1 : WEEK;
        int spans = spanDays == 1 ? MOST_SPANS : (int) Math.min(MOST_SPANS, longestAgo / WEEK + 1);
        return new Overview(
                active.size(),
                stale.size(),
                archived,
                untagged,
                topicsOf(active, stale),
                spanDays,
                spansOf(sessions, today, spanDays, spans));
    }

    public int sessions() {
        return spans.stream().mapToInt(Span::sessions).sum();
    }

    private static List<Topic> topicsOf(List<Card> active, List<Card> stale) {
        Map<String, Integer> staleCounts = countTags(stale);
        return countTags(active).entrySet().stream()
                .map(tag -> new Topic(tag.getKey(), tag.getValue(), staleCounts.getOrDefault(tag.getKey(), 0)))
                .sorted(Comparator.comparingInt(Topic::entries).reversed().thenComparing(Topic::tag))
                .toList();
    }

    private static Map<String, Integer> countTags(List<Card> cards) {
        Map<String, Integer> counts = new HashMap<>();
        cards.forEach(card -> card.tags().forEach(tag -> counts.merge(tag, 1, Integer::sum)));
        return counts;
    }

    private static List<Span> spansOf(List<Card> sessions, LocalDate today, int days, int count) {
        Map<Long, List<Card>> byAge =
                sessions.stream().collect(Collectors.groupingBy(card -> daysAgo(card, today) / days));
        List<Span> spans = new ArrayList<>();
        for (long age = count - 1L; age >= 0; age--) {
            Map<Outcome, Integer> outcomes = new EnumMap<>(Outcome.class);
            int unstated = 0;
            for (Card card : byAge.getOrDefault(age, List.of())) {
                if (card.outcome() == null) {
                    unstated++;
                } else {
                    outcomes.merge(card.outcome(), 1, Integer::sum);
                }
            }
            spans.add(new Span(today.minusDays((age + 1) * days - 1), outcomes, unstated));
        }
        return spans;
    }

    private static long daysAgo(Card card, LocalDate today) {
        LocalDate day = LocalDate.ofInstant(Instant.ofEpochSecond(card.created()), ZoneOffset.UTC);
        return Math.max(0, ChronoUnit.DAYS.between(day, today));
    }
}
