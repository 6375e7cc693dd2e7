package dev.repomem.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.memory.Failure;
import dev.repomem.secrets.Masks;
import dev.repomem.system.Release;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The top of the command line: the options that all commands share, and the one handler of their failures. */
@Command(
        name = "repomem",
        description = "One memory for a team's coding agents, kept in the team's git repository.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            InitCommand.class,
            DoctorCommand.class,
            UninstallCommand.class,
            WriteCommand.class,
            UpdateCommand.class,
            GetCommand.class,
            SearchCommand.class,
            ListCommand.class,
            DeleteCommand.class,
            ContextCommand.class,
            LogCommand.class,
            RestoreCommand.class,
            CommitCommand.class,
            SyncCommand.class,
            IndexCommand.class,
            CheckCommand.class,
            DiffCommand.class,
            ReviewCommand.class,
            UiCommand.class,
            ExtractCommand.class,
            ImportCommand.class,
            ExportCommand.class,
            TrustCommand.class,
            ServeCommand.class,
            TokenCommand.class,
            HookCommand.class,
            MergeDriverCommand.class,
            InstallCommand.class,
            CompletionCommand.class
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  repomem init",
            "  repomem write 'Run migrations before seeding' --tags database",
            "  repomem search 'seed fails on an empty database'",
            "  repomem write --help"
        })
final class Repomem implements Callable<Integer> {
    private static final List<String> TAKE_TEXT = List.of("write", "update", "search");

    private final Invocation invocation;

    @Option(names = "-C", paramLabel = "DIR", scope = ScopeType.INHERIT, description = "Run as if started in DIR.")
    @Nullable
    String folder;

    @Option(names = "--verbose", scope = ScopeType.INHERIT, description = "Show a failure's stack trace.")
    boolean verbose;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Repomem(Invocation invocation) {
        this.invocation = invocation;
    }

    static int run(List<String> arguments, Invocation invocation) {
        Repomem top = new Repomem(invocation);
        CommandLine commandLine = new CommandLine(top)
                // An argument is text, never the name of a file of arguments.
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(invocation.out(), true, UTF_8))
                .setErr(new PrintWriter(invocation.err(), true, UTF_8))
                .setParameterExceptionHandler((wrong, given) -> top.wrongUsage(wrong))
                .setExecutionExceptionHandler((exception, command, parsed) -> top.failed(exception));
        commandLine.getCommandSpec().version("repomem " + Release.version());
        boolean asksForHelp = !arguments.isEmpty() && arguments.get(0).equals("help");
        Stream<String> words =
                asksForHelp ? Stream.concat(arguments.stream().skip(1), Stream.of("--help")) : arguments.stream();
        return commandLine.execute(words.toArray(String[]::new));
    }

    Invocation invocation() {
        return folder == null ? invocation : invocation.in(folder);
    }

    @Override
    public Integer call() {
        new CommandLine(this).usage(new PrintWriter(invocation.err(), true, UTF_8));
        return ExitCode.USAGE;
    }

    private int wrongUsage(ParameterException wrong) {
        String command = wrong.getCommandLine().getCommandSpec().qualifiedName();
        String guess = wrong instanceof UnmatchedArgumentException unknown ? guess(unknown) : "";
        Failure failure = new Failure(String.valueOf(wrong.getMessage()), guess + "See `" + command + " --help`.");
        invocation.report(failure);
        return ExitCode.USAGE;
    }

    private static String guess(UnmatchedArgumentException unknown) {
        boolean takesText = TAKE_TEXT.contains(unknown.getCommandLine().getCommandName());
        if (takesText && !unknown.isUnknownOption()) {
            return "Put quotes around text with spaces, and repeat a flag for each value. ";
        }
        if (takesText && !unknown.getUnmatched().get(0).matches("--\\S+")) {
            return "Put -- before text that starts with a dash. ";
        }
        // Picocli ranks by shared letter pairs, so its best guess can be the second.
        String typed = unknown.getUnmatched().get(0);
        List<String> similar = unknown.getSuggestions().stream()
                .filter(guess -> guess.regionMatches(0, typed, 0, 1))
                .limit(2)
                .toList();
        return similar.isEmpty() ? "" : "Did you mean " + String.join(" or ", similar) + "? ";
    }

    private int failed(Exception exception) {
        invocation.report(Failure.of(exception));
        if (verbose) {
            StringWriter trace = new StringWriter();
            exception.printStackTrace(new PrintWriter(trace));
            invocation.err().print(Masks.hide(trace.toString()));
        }
        return Dispatcher.FAILURE;
    }
}
