package dev.repomem.secrets;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * One walk through a text, which calls each rule where it meets that rule's anchor.
 *
 * <p>A telling word or a program's name has its surroundings read, so a text made of nothing else would be read a
 * hundred times over. Such names therefore wait while the pass is ahead of its budget, and the newest goes first: what
 * follows a crowd of them is still found. Tokens, private keys, URLs and {@link Vicinity} never wait.
 */
final class Pass {
    private static final int LONGEST_NAME = 80;
    private static final int MOST_WAITING = 256;

    /** The reads that a pass may be ahead by. With these, even a page of nothing but telling words is read in full. */
    private static final int SPARE_READS = 2_000_000;

    private final Text text;
    private final Findings findings;
    private final Vicinity vicinity;
    private final Deque<Name> waiting = new ArrayDeque<>();

    /** The reads that led to new findings. They are free, so that a list of credentials is read to its end. */
    private long fruitful;

    private Pass(Text text) {
        this.text = text;
        findings = new Findings(text);
        vicinity = new Vicinity(text, findings);
    }

    static List<Finding> over(Text text, int readsPerChar) {
        Pass pass = new Pass(text);
        int at = 0;
        while (at < text.length()) {
            at = pass.step(at);
            if (!pass.waiting.isEmpty()) {
                pass.readWaiting(SPARE_READS + (long) at * readsPerChar);
            }
        }
        pass.readWaiting(text.reads() - pass.fruitful + SPARE_READS);
        pass.vicinity.read();
        return pass.findings.joined();
    }

    private void readWaiting(long budget) {
        while (!waiting.isEmpty() && text.reads() - fruitful < budget) {
            long reads = text.reads();
            int furthest = findings.furthest();
            Name name = waiting.removeLast();
            if (name.is(Words.PROGRAM)) {
                Commands.read(text, name, findings);
            } else {
                Phrases.read(text, name, findings);
            }
            fruitful += findings.furthest() > furthest ? text.reads() - reads : 0;
        }
    }

    private void enqueue(Name name) {
        if (waiting.size() == MOST_WAITING) {
            waiting.removeFirst();
        }
        waiting.addLast(name);
    }

    private int step(int at) {
        char c = text.at(at);
        if (c == ' ') {
            return at + 1;
        }
        if (Text.isLetter(c) || Text.isDigit(c)) {
            return name(at);
        }
        if (c == ':' && text.has(at, "://")) {
            Urls.read(text, at + 3, findings);
        } else if (c == ':') {
            Urls.readPasswordFileLine(text, at, findings);
        } else if (c == '@') {
            Urls.readWithoutScheme(text, at, findings);
        } else if (c == '\\' && text.isOneOf(at + 1, "nrt")) {
            return at + 2;
        } else if (c == '%' && text.isOneOf(at + 1, "023") && Text.isHex(text.at(at + 2))) {
            return at + 3;
        } else if (c >= 0x3040 && c != Text.MARK) {
            for (String word : Words.UNSPACED) {
                if (text.has(at, word)) {
                    enqueue(Name.ofPassword(at, at + word.length()));
                }
            }
        }
        return at + 1;
    }

    /** Reads a word or an identifier, and returns where to go on. */
    private int name(int start) {
        char first = text.at(start);
        if ((first == 'B' && text.has(start, "BEGIN ")) || (first == 'P' && text.has(start, "PuTTY-User"))) {
            int end = PrivateKeys.read(text, start, findings);
            if (end > start) {
                return end;
            }
        }
        int end = start + 1;
        boolean plain = !Text.isDigit(first);
        for (char c = text.at(end); Text.isNameChar(c); c = text.at(++end)) {
            plain &= c >= 'a';
        }
        if (!plain || end - start >= 16 || (text.isOneOf(end, "./~") && text.at(end + 1) > ' ')) {
            int tokenEnd = TokenFormats.read(text, start, end, findings);
            if (tokenEnd > start) {
                return Math.max(end, tokenEnd);
            }
        }
        if (!plain || end - start >= 16 || (text.at(end) > ' ' && text.at(end + 1) > ' ')) {
            vicinity.addWord(start);
        }
        if (end - start == 3 && Text.isDigit(first) && Words.isIn(text, start, end, WordTable.REFUSALS)) {
            vicinity.addName(new Name(start, end, Words.TOKEN, false, false));
        } else if (end - start <= LONGEST_NAME) {
            if (text.at(end) == '(' && end - start > 2) {
                Calls.read(text, start, end, findings);
            }
            int roles = Words.roles(text, start, end);
            if ((roles & Words.PROGRAM) != 0 && text.at(end) == ' ') {
                enqueue(new Name(start, end, Words.PROGRAM, false, false));
            }
            if ((roles & Words.ACCESS) != 0) {
                vicinity.addName(new Name(start, end, Words.ACCESS, false, false));
            } else if (!plain || (roles & Words.TELLING) != 0) {
                Name name = Name.of(text, start, text.skipBack(end, "-_", 2));
                if (name != null) {
                    enqueue(name);
                    vicinity.addName(name);
                }
            } else if (text.at(end - 1) == 's' && (Words.roles(text, start, end - 1) & Words.CREDENTIAL) != 0) {
                // A plural points at no single value.
                Name plural = Name.of(text, start, end - 1);
                if (plural != null) {
                    vicinity.addName(plural);
                }
            }
        }
        return end;
    }
}
