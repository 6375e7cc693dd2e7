package dev.repomem.cli;

import dev.repomem.journal.Extractor;
import dev.repomem.memory.Memory;
import dev.repomem.system.Plural;
import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "extract",
        description =
                "Ask your chat model to propose entries from the finished sessions that wait for it. Hooks run this.",
        footer = "  repomem extract && repomem review")
final class ExtractCommand extends MemoryCommand {
    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        Extractor.Result result = Extractor.run(memory);
        invocation
                .out()
                .println("Read " + Plural.of(result.sessions(), "session") + ", and proposed "
                        + Plural.of(result.proposals(), "entry") + ".");
        result.failures().stream()
                .distinct()
                .forEach(failure -> invocation.err().println("error: " + failure));
        if (!result.failures().isEmpty()) {
            invocation.err().println("hint: Check the extraction_ settings. A session is tried in three runs.");
        }
        return result.failures().isEmpty() ? Dispatcher.SUCCESS : Dispatcher.FAILURE;
    }

    /** Starts this command in a process that holds none of the host's pipes and, given setsid, outlives its group. */
    static void startInBackground(Invocation invocation, Path project) throws IOException {
        List<String> command = new ArrayList<>();
        Subprocess.find(invocation.environment(), "setsid").ifPresent(setsid -> command.add(setsid.toString()));
        command.addAll(List.of(
                invocation
                        .distribution()
                        .resolve("bin/repomem")
                        .toAbsolutePath()
                        .toString(),
                "-C",
                project.toString(),
                "extract"));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(invocation.environment().variables());
        builder.start().getOutputStream().close();
    }
}
