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
import java.util.regex.Matcher;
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
    private static final int SIGNATURE_LONGS = 8;
    private static final String IDEOGRAPH = "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]";

    /** Looking up a character's script is slow, so ASCII is settled first. */
    private static final Pattern WORD = Pattern.compile("[a-z0-9]++(?=\\p{ASCII}|\\z)|(?=[a-z0-9\\P{ASCII}])(?:"
            + IDEOGRAPH + "|[\\p{L}\\p{N}\\p{M}&&[^" + IDEOGRAPH + "]]++)");

    private final Stems stems = new Stems();
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<T> items = new ArrayList<>();
    private final List<int[]> texts = new ArrayList<>();
    private final List<long[]> signatures = new ArrayList<>();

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
        int[] words = wordsOf(text);
        texts.add(words);
        signatures.add(signatureOf(words));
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
        // For each word, a ring of the last texts that had it among their rarest.
        int[][] holders = new int[counts.length][];
        Arrays.setAll(holders, word -> new int[Math.min(counts[word], HOLDERS_TRIED)]);
        int[] held = new int[counts.length];
        List<Pair<T>> pairs = new ArrayList<>();
        for (int later = 0; later < texts.size(); later++) {
            BitSet candidates = new BitSet(later);
            for (int word : rarest(texts.get(later), counts)) {
                int[] ring = holders[word];
                for (int i = Math.min(held[word], ring.length) - 1; i >= 0; i--) {
                    candidates.set(ring[i]);
                }
                ring[held[word]++ % ring.length] = later;
            }
            closest(later, candidates).ifPresent(pairs::add);
        }
        return pairs;
    }

    private int[] wordsOf(String text) {
        String start =
                text.substring(0, Math.min(text.length(), CHARACTERS_READ)).toLowerCase(Locale.ROOT);
        BitSet words = new BitSet();
        for (Matcher word = WORD.matcher(start); word.find(); ) {
            stems.of(word.group()).ifPresent(stem -> words.set(numbers.computeIfAbsent(stem, key -> numbers.size())));
        }
        return words.stream().toArray();
    }

    private Optional<Pair<T>> closest(int later, BitSet candidates) {
        int best = -1;
        double most = Math.nextDown(LEAST_SHARE);
        for (int candidate = candidates.nextSetBit(0);
                candidate >= 0;
                candidate = candidates.nextSetBit(candidate + 1)) {
            double share = mayBeAlike(candidate, later) ? share(texts.get(candidate), texts.get(later)) : 0;
            if (share > most) {
                most = share;
                best = candidate;
            }
        }
        return best < 0
                ? Optional.empty()
                : Optional.of(new Pair<>(items.get(best), items.get(later), (int) Math.round(100 * most)));
    }

    /** Each bit in which two signatures differ is a word that only one text has, so this never misses a pair. */
    private boolean mayBeAlike(int one, int other) {
        int all = texts.get(one).length + texts.get(other).length;
        int spare = all - 2 * fewestShared(all);
        long[] first = signatures.get(one);
        long[] second = signatures.get(other);
        for (int i = 0; i < SIGNATURE_LONGS && spare >= 0; i++) {
            spare -= Long.bitCount(first[i] ^ second[i]);
        }
        return spare >= 0;
    }

    private static long[] signatureOf(int[] words) {
        long[] signature = new long[SIGNATURE_LONGS];
        for (int word : words) {
            signature[word % SIGNATURE_LONGS] |= 1L << (word / SIGNATURE_LONGS % Long.SIZE);
        }
        return signature;
    }

    /** Returns how many words two like texts must share, given the sum of their lengths. */
    private static int fewestShared(int lengths) {
        return (int) (LEAST_SHARE / (1 + LEAST_SHARE) * lengths);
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
        int needed = fewestShared(one.length + other.length);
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
