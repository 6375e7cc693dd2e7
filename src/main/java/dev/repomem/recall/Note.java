package dev.repomem.recall;

import dev.repomem.entry.Entry;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Opened;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Card;
import dev.repomem.system.OneLine;
import dev.repomem.system.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An entry as it may be shown unasked: masked, without hidden characters, and cut only past the largest budget.
 *
 * @param pointer its line in the lite index
 * @param body what it says beyond that line; empty for a whole fact
 */
record Note(String pointer, String body) {
    private static final int LONGEST_BODY = Replies.LONGEST;

    /** Masking reads past the cut, so that a credential is not cut in two and missed. */
    private static final int MASKED_LENGTH = 2 * LONGEST_BODY;

    /** Reads the entries, leaving out any whose file has gone or broken since it was listed. */
    static List<Note> of(List<Card> cards, Memory memory, Library library) throws IOException {
        List<Note> notes = new ArrayList<>();
        for (Card card : cards) {
            Optional<Opened> opened = memory.read(card, library);
            if (opened.isPresent()) {
                notes.add(of(opened.get()));
            }
        }
        return notes;
    }

    /** Takes an entry that {@link Memory#read} has masked. Dropping hidden characters can bring more to light. */
    static Note of(Opened opened) {
        Entry masked = opened.entry();
        Card card = opened.card();
        String content = OneLine.of(masked.content(), LONGEST_BODY).equals(card.headline()) ? "" : masked.content();
        String text = content + labelled("Why: ", masked.why()) + labelled("Apply: ", masked.apply());
        String body = Masks.hide(visible(text));
        return new Note(opened.pointer().line(), body.substring(0, Math.min(body.length(), LONGEST_BODY)));
    }

    /** Returns what tells a pointer line from others: not its remarks, which come and go, nor its id alone. */
    static String keyOf(String pointer) {
        int remarks = pointer.indexOf(" (");
        return remarks < 0 ? pointer : pointer.substring(0, remarks);
    }

    String key() {
        return keyOf(pointer);
    }

    static Note readFrom(Wire.Reader in) {
        return new Note(in.text(), in.text());
    }

    void writeTo(Wire.Writer out) {
        out.text(pointer).text(body);
    }

    private static String labelled(String label, String text) {
        return text.isBlank() ? "" : "\n" + label + text;
    }

    /** Keeps the lines and their indentation, but for the blank ones. */
    private static String visible(String text) {
        StringBuilder kept = new StringBuilder();
        for (String line : text.split("\n", -1)) {
            String words = OneLine.of(line, MASKED_LENGTH);
            if (!words.isEmpty() && kept.length() < MASKED_LENGTH) {
                int indent = line.length() - line.stripLeading().length();
                kept.append(kept.isEmpty() ? "" : "\n")
                        .append(" ".repeat(Math.min(indent, 40)))
                        .append(words);
            }
        }
        return kept.toString();
    }
}
