package dev.repomem.benchmark;

import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.util.List;

/** What a call or a command said, and how long it took. */
record Answer(String text, double millis) {
    /** Times a command from its launch to its end. */
    static Answer of(Environment environment, List<String> command, byte[] input) throws IOException {
        long start = System.nanoTime();
        String output = Workspace.run(environment, command, input);
        return new Answer(output, (System.nanoTime() - start) / 1e6);
    }

    Answer saying(String expected) {
        return checked(text.contains(expected), "lacks '" + expected + "'");
    }

    Answer notSaying(String unwanted) {
        return checked(!text.contains(unwanted), "says '" + unwanted + "'");
    }

    private Answer checked(boolean isRight, String fault) {
        if (!isRight) {
            throw new UserError("An answer " + fault + ": " + OneLine.of(text, 1000));
        }
        return this;
    }
}
