package dev.repomem.recall;

import dev.repomem.entry.Entry;
import dev.repomem.entry.Severity;
import dev.repomem.entry.Status;
import dev.repomem.git.Wildcard;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Opened;
import dev.repomem.store.Card;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * An active entry with {@code on_commands} or {@code on_paths}, whatever its kind.
 *
 * @param file names the entry's file and its version
 */
record Guardrail(String file, Note note, boolean critical, List<String> commands, List<String> paths) {
    private static final int LONGEST_PATTERN = 1_000;
    private static final int MOST_CAUSES = 50;

    /** Returns the guardrails of all scopes, the critical ones first. Those among {@code known} are not read again. */
    static List<Guardrail> all(Memory memory, Library library, List<Guardrail> known) throws IOException {
        Map<String, Guardrail> byFile = new HashMap<>();
        for (Guardrail guardrail : known) {
            byFile.put(guardrail.file, guardrail);
        }
        List<Guardrail> all = new ArrayList<>();
        int critical = 0;
        for (Card card : library.cards()) {
            if (card.guards() && library.status(card) == Status.ACTIVE) {
                String file = card.version() + library.pointer(card).line();
                Optional<Guardrail> guardrail =
                        byFile.containsKey(file) ? Optional.of(byFile.get(file)) : read(file, card, memory, library);
                if (guardrail.isPresent()) {
                    all.add(guardrail.get().critical ? critical++ : all.size(), guardrail.get());
                }
            }
        }
        return all;
    }

    /** Returns the commands and paths of an action that set this off. */
    Set<String> causesIn(Action action) {
        Set<String> causes = new LinkedHashSet<>();
        for (Action.Command command : action.commands()) {
            if (causes.size() < MOST_CAUSES && matchesAny(command.spellings())) {
                causes.add(command.plain());
            }
        }
        for (String path : paths.isEmpty() ? List.<String>of() : action.paths()) {
            if (causes.size() < MOST_CAUSES
                    && PathPatterns.catching(paths, path).isPresent()) {
                causes.add(path);
            }
        }
        for (String folder : action.emptied()) {
            if (causes.size() < MOST_CAUSES && PathPatterns.anyLiesIn(paths, folder)) {
                causes.add(folder);
            }
        }
        return causes;
    }

    private boolean matchesAny(Set<String> spellings) {
        for (String pattern : commands) {
            for (String spelling : spellings) {
                if (Wildcard.matches(pattern, spelling)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static Optional<Guardrail> read(String file, Card card, Memory memory, Library library) throws IOException {
        Optional<Opened> opened = memory.read(card, library);
        if (opened.isEmpty()) {
            return Optional.empty();
        }
        Entry entry = opened.get().entry();
        Set<String> commands = new LinkedHashSet<>();
        for (String pattern : usable(entry.onCommands())) {
            // A command is matched without its quotes and extra spaces, which its pattern may well have.
            commands.add(pattern.strip());
            commands.add(pattern.strip().replaceAll("[\"']", "").replaceAll("\\s+", " "));
        }
        return Optional.of(new Guardrail(
                file,
                Note.of(opened.get()),
                entry.severity() == Severity.CRITICAL,
                List.copyOf(commands),
                usable(entry.onPaths())));
    }

    private static List<String> usable(List<String> patterns) {
        return patterns.stream()
                .filter(pattern -> pattern.length() <= LONGEST_PATTERN)
                .toList();
    }
}
