package dev.repomem.system;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failure that the caller can mend, as opposed to a bug of ours. The message says what failed, the hint what to do. */
public final class UserError extends RuntimeException {
    private final @Nullable String hint;

    public UserError(String message) {
        this(message, null);
    }

    private UserError(String message, @Nullable String hint) {
        super(message);
        this.hint = hint;
    }

    public UserError withHint(String nextStep) {
        return new UserError(problem(), nextStep);
    }

    public String problem() {
        return String.valueOf(getMessage());
    }

    public Optional<String> hint() {
        return Optional.ofNullable(hint);
    }
}
