package dev.repomem.journal;

import dev.repomem.secrets.Detector;
import dev.repomem.secrets.Finding;
import dev.repomem.secrets.Masks;
import dev.repomem.system.OneLine;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Masks the texts of one session, which arrive one at a time and in different processes.
 *
 * <p>A password that a prompt gives away can stand bare in a later command. To know it there without keeping it, a
 * <em>hint</em> is kept: its length and one byte of a hash. About one in 256 other words of that length is masked too.
 */
final class Censor {
    private static final int SHORTEST_REPEAT = 6;
    private static final int LONGEST_REPEAT = 200;
    private static final int MOST_HINTS = 64;
    private static final int CHARACTERS_READ = 8_000;
    private static final String MARK = "[redacted: credential]";

    private final Set<Integer> hints = new LinkedHashSet<>();

    Set<Integer> hints() {
        return hints;
    }

    /** Returns both ends of a text, masked. Cut it further only afterwards, since a part of a token looks harmless. */
    String hide(String whole) {
        if (whole.isEmpty()) {
            return whole;
        }
        String text = endsOf(whole);
        List<Finding> findings = Detector.scan(text);
        for (Finding finding : findings) {
            int length = finding.end() - finding.start();
            if (length >= SHORTEST_REPEAT && length <= LONGEST_REPEAT && hints.size() < MOST_HINTS) {
                hints.add(hintOf(text, finding.start(), finding.end()));
            }
        }
        return withoutRepeats(findings.isEmpty() ? text : Masks.hide(text));
    }

    /** Folding lines and dropping hidden characters can bring a value to light, so the result is masked again. */
    String line(String text, int limit) {
        String masked = hide(text);
        String line = OneLine.of(masked);
        return OneLine.of(line.equals(masked) ? line : hide(line), limit);
    }

    String withoutRepeats(String text) {
        if (hints.isEmpty()) {
            return text;
        }
        StringBuilder masked = new StringBuilder();
        for (int at = 0; at < text.length(); ) {
            int maskEnd = text.startsWith("[redacted: ", at) ? text.indexOf(']', at) + 1 : 0;
            int length = maskEnd > 0 || isInWord(text, at - 1) ? 0 : repeatAt(text, at);
            int next = Math.max(maskEnd, at + Math.max(length, 1));
            masked.append(length > 0 ? MARK : text.substring(at, next));
            at = next;
        }
        return masked.toString();
    }

    private int repeatAt(String text, int start) {
        int longest = 0;
        for (int hint : hints) {
            int end = start + (hint >> Byte.SIZE);
            if (end <= text.length() && !isInWord(text, end) && hintOf(text, start, end) == hint) {
                longest = Math.max(longest, end - start);
            }
        }
        return longest;
    }

    private static boolean isInWord(String text, int at) {
        return at >= 0 && at < text.length() && Character.isLetterOrDigit(text.charAt(at));
    }

    /** What holds white space gets no hint, which keeps ordinary phrases from matching one. */
    private static int hintOf(String text, int start, int end) {
        int hash = 0;
        for (int i = start; i < end; i++) {
            if (text.charAt(i) <= ' ') {
                return 0;
            }
            hash = (hash + text.charAt(i)) * 0x9E3779B1;
        }
        return (end - start) << Byte.SIZE | hash >>> 24;
    }

    /** Cuts between lines if it can, or else between words. */
    private static String endsOf(String text) {
        if (text.length() <= 2 * CHARACTERS_READ) {
            return text;
        }
        String head = text.substring(0, CHARACTERS_READ);
        String tail = text.substring(text.length() - CHARACTERS_READ);
        int end = head.lastIndexOf(head.indexOf('\n', head.length() / 2) < 0 ? ' ' : '\n');
        int start = tail.indexOf(tail.lastIndexOf('\n', tail.length() / 2) < 0 ? ' ' : '\n');
        return head.substring(0, Math.max(end, 0)) + "\n…\n" + (start < 0 ? "" : tail.substring(start + 1));
    }
}
