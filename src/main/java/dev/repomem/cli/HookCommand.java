package dev.repomem.cli;

import dev.repomem.hook.ClaudeHook;
import dev.repomem.hook.PrePushHook;
import dev.repomem.memory.Failure;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "hook",
        description = "Answer one event of an agent's host, or of git, read from stdin.",
        footer = {
            "  echo '{\"hook_event_name\":\"SessionStart\"}' | repomem hook claude",
            "  repomem hook git-pre-push \"$@\""
        })
final class HookCommand extends Subcommand {
    static final String PRE_PUSH = "git-pre-push";

    @Parameters(index = "0", paramLabel = "HOST", description = "claude, which always exits 0; or git-pre-push.")
    String host = "";

    @Parameters(index = "1..*", paramLabel = "ARGUMENT", description = "What git gave its hook.")
    List<String> arguments = new ArrayList<>();

    @Override
    int run(Invocation invocation) throws IOException {
        if (!host.equals(PRE_PUSH)) {
            return run(host, invocation);
        }
        PrePushHook.run(arguments, invocation.in(), invocation.err(), invocation.environment());
        return Dispatcher.SUCCESS;
    }

    /** Even an unknown host succeeds: a teammate's newer repomem may have wired it, and other codes block agents. */
    static int run(String host, Invocation invocation) {
        try {
            if (!host.equals("claude")) {
                throw new UserError("Unknown host '" + OneLine.of(host, 40) + "'")
                        .withHint("This release knows: claude.");
            }
            ClaudeHook.run(invocation.in(), invocation.out(), invocation.environment(), invocation.clock());
        } catch (IOException | RuntimeException e) {
            invocation.report(Failure.of(e));
        }
        return Dispatcher.SUCCESS;
    }
}
