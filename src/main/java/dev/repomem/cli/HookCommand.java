package dev.repomem.cli;

import dev.repomem.hook.ClaudeHook;
import dev.repomem.memory.Failure;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "hook",
        description = "Answer one event of an agent's host, read from stdin. Always exits 0.",
        footer = "  echo '{\"hook_event_name\":\"SessionStart\"}' | repomem hook claude")
final class HookCommand extends Subcommand {
    @Parameters(paramLabel = "HOST", description = "claude")
    String host = "";

    @Override
    int run(Invocation invocation) {
        return run(host, invocation);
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
