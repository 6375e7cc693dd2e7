package dev.repomem.git;

import dev.repomem.system.Subprocess;
import dev.repomem.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;

/** Stands in for git, so that something can happen just before one step of a commit. */
final class Meddler {
    private Meddler() {}

    /** Runs a script once, before the first git that has the given argument. In it, {@code git} is the real one, and descriptor 3 the standard error. */
    static void before(Sandbox sandbox, String argument, String script) throws IOException {
        Path git = Subprocess.find(sandbox.environment(sandbox.root()), "git").orElseThrow();
        sandbox.standIn("git", """
                git() { '%s' "$@"; }
                case " $* " in *" %s "*)
                    if mkdir "$HOME/meddled" 2>/dev/null; then
                        { %s; } 3>&2 </dev/null >/dev/null 2>&1
                    fi
                esac
                exec '%s' "$@"
                """.formatted(git, argument, script, git));
    }
}
