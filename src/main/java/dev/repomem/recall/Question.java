package dev.repomem.recall;

import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.search.Bar;
import dev.repomem.store.Card;
import java.io.IOException;
import java.util.List;

/**
 * What a hook needs the whole memory for. A server and a hook on its own answer it by the same code, and neither needs
 * to know the session.
 *
 * @param texts a prompt, the lines of an error, or relative paths
 */
record Question(Subject subject, List<String> texts) {
    private static final int MOST_FOR_A_PROMPT = 3;
    private static final int MOST_FOR_FILES = 5;
    private static final int LONGEST_PROMPT = 1_000;

    enum Subject {
        PROMPT,
        ERROR,
        FILES
    }

    /** The best notes, and how many more there are. */
    record Answer(List<Note> notes, int more) {}

    /** The request in a long prompt stands before or after what was pasted, so both ends are kept. */
    static Question ofPrompt(String prompt) {
        String text = prompt.strip();
        int half = LONGEST_PROMPT / 2;
        if (text.length() > LONGEST_PROMPT) {
            // Cut between words, since a part of a credential might not be masked on its way to an endpoint.
            int end = text.lastIndexOf(' ', half - 1);
            int start = text.indexOf(' ', text.length() - half);
            text = text.substring(0, end < 0 ? half : end) + (start < 0 ? "" : "\n" + text.substring(start));
        }
        return new Question(Subject.PROMPT, text.isEmpty() ? List.of() : List.of(text));
    }

    Answer answer(Memory memory) throws IOException {
        return answer(memory, memory.library());
    }

    Answer answer(Memory memory, Library library) throws IOException {
        if (subject == Subject.ERROR) {
            return new Answer(Solutions.to(texts, memory, library), 0);
        }
        if (subject == Subject.PROMPT) {
            List<Card> cards = memory.relevant(
                    texts.get(0), Bar.UNASKED, library, card -> LiteIndex.isMember(card, library), MOST_FOR_A_PROMPT);
            return new Answer(Note.of(cards, memory, library), 0);
        }
        List<Card> cards = FileNotes.about(texts, library);
        int shown = Math.min(cards.size(), MOST_FOR_FILES);
        return new Answer(Note.of(cards.subList(0, shown), memory, library), cards.size() - shown);
    }
}
