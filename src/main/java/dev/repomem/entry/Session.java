package dev.repomem.entry;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The details of an entry of kind {@code session}. Text that was not given is empty. */
public record Session(
        String id,
        String task,
        @Nullable Outcome outcome,
        List<String> errors,
        List<String> approaches,
        List<String> nextSteps) {
    public Session {
        errors = List.copyOf(errors);
        approaches = List.copyOf(approaches);
        nextSteps = List.copyOf(nextSteps);
    }
}
