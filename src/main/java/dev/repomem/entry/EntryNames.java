package dev.repomem.entry;

import java.security.SecureRandom;
import java.text.Normalizer;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Locale;

/** Chooses a new entry's id and file name. Both are random enough that two clones never choose the same. */
public final class EntryNames {
    private static final String LETTERS = "abcdefghijklmnopqrstuvwxyz";
    private static final String LETTERS_AND_DIGITS = LETTERS + "0123456789";
    private static final int ID_LENGTH = 8;
    private static final int SLUG_LENGTH = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    private EntryNames() {}

    public static String newId() {
        StringBuilder id = new StringBuilder();
        while (id.length() < ID_LENGTH) {
            String alphabet = id.isEmpty() ? LETTERS : LETTERS_AND_DIGITS;
            id.append(alphabet.charAt(RANDOM.nextInt(alphabet.length())));
        }
        return id.toString();
    }

    /** Returns a path below {@code entries/}: the month, then an ASCII slug of the headline, then the id. */
    public static String pathOf(String id, String headline, Instant created) {
        String slug = slug(headline);
        // An id from a hand-written file can hold anything, a slash included.
        String name = (slug.isEmpty() ? "" : slug + "-") + (id.matches("[a-z0-9]{1,32}") ? id : newId());
        return YearMonth.from(created.atOffset(ZoneOffset.UTC)) + "/" + name + ".yaml";
    }

    private static String slug(String headline) {
        String words = Normalizer.normalize(headline, Normalizer.Form.NFKD)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[\\p{M}'’]", "")
                .replaceAll("[^a-z0-9]+", " ")
                .strip();
        if (words.length() > SLUG_LENGTH) {
            int lastGap = words.lastIndexOf(' ', SLUG_LENGTH);
            words = words.substring(0, lastGap > 0 ? lastGap : SLUG_LENGTH);
        }
        return words.replace(' ', '-');
    }
}
