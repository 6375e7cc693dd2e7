package dev.repomem.memory;

import dev.repomem.secrets.Masks;
import dev.repomem.system.Causes;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Why a call failed and what to do next, fit to show and free of credentials. Every adapter's failures pass through here. */
public record Failure(String problem, String hint) {
    private static final int LONGEST = 2_000;

    public Failure {
        problem = OneLine.of(Masks.hide(problem), LONGEST);
        hint = OneLine.of(hint, LONGEST);
    }

    public static Failure of(Exception exception) {
        if (exception instanceof UserError error) {
            return new Failure(error.problem(), error.hint().orElse(""));
        }
        Throwable cause = exception instanceof UncheckedIOException ? exception.getCause() : exception;
        if (cause instanceof IOException failure) {
            return new Failure(
                    Causes.of(failure),
                    "The call did not finish, and nothing stored before it is lost. Check the free space and the permissions there, then try again.");
        }
        return new Failure(
                "repomem has a bug: " + exception,
                "Please report it, with what the same command prints after `repomem --verbose`.");
    }
}
