package dev.repomem.journal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The words of a text that stay the same when an error happens again: no paths, numbers, ids or stock words. */
final class Wording {
    private static final int CHARACTERS_READ = 6_000;
    private static final String SEPARATORS = "\"'`‘’“”()[]{}<>,;=:|";

    /** They say that something failed, not what. */
    private static final Set<String> STOCK = Set.of(("a an and are at build by call code command err error errors"
                    + " exception exit exited fail failed failing fails failure failures fatal for in is it last line"
                    + " most ms non-zero npm of on passed process recent returned s status test tests the to total"
                    + " traceback was with")
            .split(" ", -1));

    private static final Set<String> ENDINGS = Set.of(("c cc conf cpp cs css csv go h html java js json jsx kt lock log"
                    + " md mjs php pid py rb rs scala sh sock sql swift tmp toml ts tsx txt vue xml yaml yml")
            .split(" ", -1));

    private Wording() {}

    static List<String> of(String text) {
        List<String> words = new ArrayList<>();
        String lower =
                text.substring(0, Math.min(text.length(), CHARACTERS_READ)).toLowerCase(Locale.ROOT) + " ";
        int start = 0;
        boolean afterId = false;
        for (int i = 0; i < lower.length(); i++) {
            char c = lower.charAt(i);
            if (Character.isWhitespace(c) || SEPARATORS.indexOf(c) >= 0) {
                String token = lower.substring(start, i);
                String word = trimmed(token);
                boolean isDrive = c == ':' && token.length() == 1;
                if (!word.isEmpty()) {
                    if (!afterId && !isDrive && !varies(token, word) && !STOCK.contains(word)) {
                        words.add(word);
                    }
                    afterId = word.equals("id") && (c == '=' || c == ':');
                }
                start = i + 1;
            }
        }
        return words;
    }

    /** Returns a sorted number for each word and each pair of neighbours, by which a quotation is found. */
    static int[] marks(List<String> words) {
        int[] marks = new int[Math.max(0, 2 * words.size() - 1)];
        for (int i = 0; i < words.size(); i++) {
            marks[2 * i] = words.get(i).hashCode();
            if (i > 0) {
                marks[2 * i - 1] = pair(words.get(i - 1), words.get(i));
            }
        }
        Arrays.sort(marks);
        return marks;
    }

    static int pair(String first, String second) {
        return first.hashCode() * 0x9E3779B1 + second.hashCode() + 1;
    }

    private static boolean varies(String token, String word) {
        boolean hexadecimal = word.length() >= 7;
        for (int i = 0; i < token.length(); i++) {
            char c = token.charAt(i);
            if (Character.isDigit(c) || c == '/' || c == '\\') {
                return true;
            }
            hexadecimal &= !Character.isLetter(c) || c <= 'f';
        }
        int dot = word.lastIndexOf('.');
        return hexadecimal || (dot > 0 && ENDINGS.contains(word.substring(dot + 1)));
    }

    private static String trimmed(String token) {
        int start = 0;
        int end = token.length();
        while (start < end && !Character.isLetterOrDigit(token.charAt(start))) {
            start++;
        }
        while (start < end && !Character.isLetterOrDigit(token.charAt(end - 1))) {
            end--;
        }
        return token.substring(start, end);
    }
}
