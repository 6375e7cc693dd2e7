package dev.repomem.recall;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.settings.Settings;
import dev.repomem.store.Card;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The very text that a hook would give a new session, for a person to look at. Making it records nothing.
 *
 * @param budget in UTF-8 bytes
 * @param leftOut the entries of the lite index that did not fit, in its order
 * @param given whether the settings let the hook give it
 */
public record AgentView(String text, int budget, List<Card> leftOut, boolean given) {
    public static AgentView atStart(Memory memory) throws IOException {
        String text = SessionText.of(memory);
        Set<String> lines = text.lines().collect(Collectors.toSet());
        Library library = memory.library();
        List<Card> leftOut = LiteIndex.ordered(LiteIndex.members(library.cards(), library), memory).stream()
                .filter(card -> !lines.contains(library.pointer(card).line()))
                .toList();
        Settings settings = memory.settings();
        return new AgentView(
                text,
                settings.sessionBudget(),
                leftOut,
                !settings.hooksDisabled() && settings.hooks().atStart());
    }

    /** The text is empty if nothing bears on the prompt. */
    public static AgentView onPrompt(Memory memory, String prompt) throws IOException {
        Settings settings = memory.settings();
        Question question = Question.ofPrompt(prompt);
        List<Note> notes =
                question.texts().isEmpty() ? List.of() : question.answer(memory).notes();
        int budget = settings.hooks().budget();
        return new AgentView(
                notes.isEmpty() ? "" : Recall.forPrompt(notes, budget),
                budget,
                List.of(),
                !settings.hooksDisabled() && settings.hooks().onPrompt());
    }

    public int bytes() {
        return text.getBytes(UTF_8).length;
    }
}
