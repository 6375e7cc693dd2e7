package dev.repomem.cli;

import dev.repomem.hook.Hook;
import dev.repomem.hook.PrePushHook;
import dev.repomem.journal.Extractor;
import dev.repomem.memory.Failure;
import dev.repomem.system.Environment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

    @Parameters(
            index = "0",
            paramLabel = "HOST",
            description = "claude, codex, gemini, cline or cursor, which always exit 0; or git-pre-push.")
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
        Hook hook = new Hook(host, invocation.environment(), invocation.clock());
        try {
            String answer = hook.answer(invocation.in(), Hook.LIMIT);
            if (!answer.isEmpty()) {
                invocation.out().println(answer);
            }
        } catch (IOException | RuntimeException e) {
            invocation.report(Failure.of(e));
        }
        try {
            Optional<Environment> ended = hook.endedIn();
            if (ended.isPresent() && Extractor.isDue(ended.get())) {
                ExtractCommand.startInBackground(invocation, ended.get().workingDirectory());
            }
        } catch (IOException | RuntimeException e) {
            invocation.report(Failure.of(e));
        }
        return Dispatcher.SUCCESS;
    }
}
