package dev.repomem.upkeep;

import dev.repomem.entry.Status;
import dev.repomem.memory.Library;
import dev.repomem.search.Stems;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Card;
import dev.repomem.store.EntryFile;
import dev.repomem.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds texts that share most of their words. It needs no model, so CI and every clone get the same answer.
 *
 * <p>Two such texts must share one of the rarest words of each, so only those are looked up.
 */
final class NearDuplicates<T> {
    private static final double LEAST_SHARE = 0.6;
    private static final int CHARACTERS_READ = 4_000;
    private static final int HOLDERS_TRIED = 50;
    private static final Pattern WORD = Pattern.compile(
            "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]|[\\p{L}\\p{N}\\p{M}&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]]++");

    private final Stems stems = new Stems();
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<T> items = new ArrayList<>();
    private final List<int[]> texts = new ArrayList<>();

    /** An item, the earlier one that is most like it, and the percentage of all their words that both have. */
    record Pair<T>(T earlier, T later, int percent) {}

    /** Compares those of one store's cards that are advice in force; documents and sessions repeat themselves by nature. */
    static List<Pair<Card>> among(List<Card> cards, Library library, Store store) throws IOException {
        NearDuplicates<Card> finder = new NearDuplicates<>();
        Comparator<Card> byAge = Comparator.comparingLong(Card::created).thenComparing(Card::path);
        for (Card card : cards.stream().sorted(byAge).toList()) {
            if (library.status(card) == Status.ACTIVE && !card.kind().isRecord()) {
                store.read(card)
                        .filter(EntryFile::isReadable)
                        .map(EntryFile::entry)
                        // The share of words in common would confirm a guess at a credential.
                        .map(entry -> card.credential() ? Masks.hide(entry) : entry)
                        .ifPresent(entry -> finder.add(card, entry.content()));
            }
        }
        return finder.pairs();
    }

    void add(T item, String text) {
        items.add(item);
        texts.add(wordsOf(text));
    }

    /** Returns every item that shares most of its words with a text, by comparing it with each. */
    List<T> like(String text) {
        int[] words = wordsOf(text);
        return IntStream.range(0, items.size())
                .filter(i -> share(texts.get(i), words) >= LEAST_SHARE)
                .mapToObj(items::get)
                .toList();
    }

    List<Pair<T>> pairs() {
        int[] counts = new int[numbers.size()];
        texts.forEach(words -> Arrays.stream(words).forEach(word -> counts[word]++));
        Map<Integer, List<Integer>> holders = new HashMap<>();
        List<Pair<T>> pairs = new ArrayList<>();
        for (int later = 0; later < texts.size(); later++) {
            BitSet candidates = new BitSet();
            for (int word : rarest(texts.get(later), counts)) {
                List<Integer> earlier = holders.computeIfAbsent(word, key -> new ArrayList<>());
                earlier.subList(Math.max(0, earlier.size() - HOLDERS_TRIED), earlier.size())
                        .forEach(candidates::set);
                earlier.add(later);
            }
            closest(later, candidates).ifPresent(pairs::add);
        }
        return pairs;
    }

    private int[] wordsOf(String text) {
        String start =
                text.substring(0, Math.min(text.length(), CHARACTERS_READ)).toLowerCase(Locale.ROOT);
        return WORD.matcher(start)
                .results()
                .flatMap(word -> stems.of(word.group()).stream())
                .mapToInt(stem -> numbers.computeIfAbsent(stem, key -> numbers.size()))
                .sorted()
                .distinct()
                .toArray();
    }

    private Optional<Pair<T>> closest(int later, BitSet candidates) {
        int best = -1;
        double most = Math.nextDown(LEAST_SHARE);
        for (int candidate : candidates.stream().toArray()) {
            double share = share(texts.get(candidate), texts.get(later));
            if (share > most) {
                most = share;
                best = candidate;
            }
        }
        return best < 0
                ? Optional.empty()
                : Optional.of(new Pair<>(items.get(best), items.get(later), (int) Math.round(100 * most)));
    }

    private static List<Integer> rarest(int[] words, int[] counts) {
        return Arrays.stream(words)
                .boxed()
                .sorted(Comparator.comparingInt(word -> counts[word]))
                .limit(words.length - (int) (LEAST_SHARE * words.length) + 1L)
                .toList();
    }

    /** Returns the share of all their words that both have, or 0 as soon as it is sure to be too small. */
    private static double share(int[] one, int[] other) {
        int needed = (int) (LEAST_SHARE / (1 + LEAST_SHARE) * (one.length + other.length));
        int both = 0;
        for (int i = 0, j = 0; i < one.length && j < other.length; ) {
            if (both + Math.min(one.length - i, other.length - j) < needed) {
                return 0;
            }
            int order = Integer.compare(one[i], other[j]);
            both += order == 0 ? 1 : 0;
            i += order <= 0 ? 1 : 0;
            j += order >= 0 ? 1 : 0;
        }
        return (double) both / (one.length + other.length - both);
    }
}
