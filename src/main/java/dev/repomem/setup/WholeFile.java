package dev.repomem.setup;

import java.io.IOException;
import java.util.List;

/** A file that is all ours. A mark in it tells any release's copy from somebody else's file of the same name. */
final class WholeFile implements Piece {
    private static final List<String> MARKS = List.of("Written by repomem init", "name: using-project-memory");

    private final String ours;

    WholeFile(String ours) {
        this.ours = ours;
    }

    @Override
    public String name() {
        return ours.startsWith("#!") ? "repomem's hook" : "repomem's text";
    }

    @Override
    public State stateIn(String text) {
        // Git may have checked it out with CRLF, which harms only a script.
        if ((ours.startsWith("#!") ? text : text.replace("\r\n", "\n")).equals(ours)) {
            return State.CURRENT;
        }
        if (MARKS.stream().anyMatch(text::contains)) {
            return State.OUTDATED;
        }
        return text.contains(JsonHooks.CALL) ? State.ADAPTED : State.MISSING;
    }

    @Override
    public String addTo(String text) throws IOException {
        State state = stateIn(text);
        if (state == State.MISSING && !text.isBlank()) {
            throw new IOException(
                    ours.startsWith("#!")
                            ? "it is another hook, and Cline runs one for each event. To have both, make it pass its"
                                    + " input to `repomem hook cline` and print the answer"
                            : "it is not repomem's file");
        }
        return state == State.CURRENT || state == State.ADAPTED ? text : ours;
    }

    @Override
    public String removeFrom(String text) {
        State state = stateIn(text);
        return state == State.CURRENT || state == State.OUTDATED ? "" : text;
    }
}
