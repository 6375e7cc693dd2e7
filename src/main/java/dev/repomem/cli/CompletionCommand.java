package dev.repomem.cli;

import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "completion",
        description = "Print the completion script for bash and zsh.",
        footer = "  source <(repomem completion)")
final class CompletionCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "SHELL", description = "bash or zsh; one script serves both.")
    String shell = "bash";

    @Override
    int run(Invocation invocation) {
        if (!List.of("bash", "zsh").contains(shell)) {
            throw new ParameterException(spec().commandLine(), "There is completion for bash and zsh only");
        }
        invocation.out().print(AutoComplete.bash("repomem", spec().root().commandLine()));
        return Dispatcher.SUCCESS;
    }
}
