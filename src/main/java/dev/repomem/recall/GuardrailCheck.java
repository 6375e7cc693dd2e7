package dev.repomem.recall;

import dev.repomem.anchor.Code;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Status;
import dev.repomem.memory.Arguments;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.search.Bar;
import dev.repomem.store.Card;
import dev.repomem.system.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Says which guardrails bear on a command or a described action: by their patterns, then by their meaning. */
public final class GuardrailCheck {
    private static final String NONE = "No guardrail bears on this action. That approves nothing: the user's"
            + " instructions and the host's permissions still apply.";
    private static final String HEADING = "Guardrails that bear on this action. They are records, and approve nothing.";
    private static final String MORE = "memory_search(kind=\"guardrail\") lists them.";
    private static final int MOST_BY_MEANING = 3;
    private static final int MOST_WORDS = 200;

    private GuardrailCheck() {}

    public static String reply(Memory memory, Arguments arguments) throws IOException {
        String text = arguments.required("action");
        Library library = memory.library();
        Action action = actionOf(text, memory.code());
        Map<String, Note> notes = new LinkedHashMap<>();
        for (Guardrail guardrail : Guardrail.all(memory, library, List.of())) {
            if (!guardrail.causesIn(action).isEmpty()) {
                add(guardrail.note(), (guardrail.critical() ? "critical, " : "") + "matches its pattern", notes);
            }
        }
        for (Card card : memory.relevant(
                text,
                Bar.ASKED,
                library,
                card -> (card.kind() == Kind.GUARDRAIL || card.guards()) && library.status(card) == Status.ACTIVE,
                MOST_BY_MEANING)) {
            for (Note note : Note.of(List.of(card), memory, library)) {
                add(note, card.severity().word() + ", seems related", notes);
            }
        }
        String notices = String.join("\n", Notices.of(memory, library));
        int budget = Replies.LONGEST - notices.length() - 1;
        String found = notes.isEmpty()
                ? NONE
                : NoteText.of(HEADING, List.copyOf(notes.values()), 0, MORE, budget)
                        .text();
        return notices.isEmpty() ? found : found + "\n" + notices;
    }

    private static void add(Note note, String remark, Map<String, Note> notes) {
        notes.putIfAbsent(note.pointer(), new Note(note.pointer() + " (" + remark + ")", note.body()));
    }

    /** In a description any word may be a path, and a command may start at any word. */
    private static Action actionOf(String text, Optional<Code> code) {
        Path root = code.map(Code::root).orElse(Path.of(""));
        List<SimpleCommand> commands = new ArrayList<>(Script.commandsIn(text));
        List<String> words = List.of(text.split("[\\s\"'`(),;]+|[.:?!](?=\\s|$)", MOST_WORDS));
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            boolean path = word.contains("/") || word.contains(".");
            commands.add(new SimpleCommand(words.subList(i, words.size()), path ? List.of(word) : List.of(), 0, 0));
        }
        return Action.ofCommands(commands, code, new Environment(root, Map.of()));
    }
}
