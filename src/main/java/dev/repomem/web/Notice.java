package dev.repomem.web;

import dev.repomem.memory.Change;
import dev.repomem.memory.Failure;
import dev.repomem.recall.ChangeText;
import java.util.List;

/**
 * What became of an action.
 *
 * @param undo the id of an entry that can be restored, or nothing
 */
record Notice(String heading, List<String> lines, boolean refusal, String undo) {
    static Notice of(String heading, Change change) {
        // The first line is the entry's pointer.
        List<String> lines =
                ChangeText.of(change).lines().skip(1).map(Wording::capital).toList();
        return new Notice(heading, lines, false, "");
    }

    static Notice of(Failure failure) {
        return new Notice(failure.problem(), failure.hint().isEmpty() ? List.of() : List.of(failure.hint()), true, "");
    }

    Notice withUndo(String id) {
        return new Notice(heading, lines, refusal, id);
    }
}
