package dev.repomem.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.git.Git;
import dev.repomem.git.WorkTree;
import dev.repomem.secrets.Trust;
import dev.repomem.secrets.Visibility;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import dev.repomem.upkeep.PrivateRemotes;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "trust",
        description = "Declare this clone's remotes private, so that credentials may be committed. Asks on a terminal.",
        footer = {"  repomem trust", "  repomem trust --revoke"})
final class TrustCommand extends Subcommand {
    @Option(names = "--revoke", description = "Take it back.")
    boolean revoke;

    @Override
    int run(Invocation invocation) throws IOException {
        WorkTree tree = WorkTree.find(invocation.environment().workingDirectory())
                .orElseThrow(
                        () -> new UserError("This folder is not in a git repository").withHint("Run it in the clone."));
        Git git = new Git(tree, invocation.environment());
        Trust trust = new Trust(git);
        if (revoke) {
            invocation
                    .out()
                    .println(
                            trust.revoke()
                                    ? "Revoked. Credentials that were kept stay in history."
                                    : "Nothing was trusted.");
            return Dispatcher.SUCCESS;
        }
        // An agent can run commands and pipe an answer in, but it has no terminal.
        if (!invocation.terminal().getAsBoolean()) {
            throw new UserError("Only a person at a terminal can trust a remote").withHint("Nothing was changed.");
        }
        if (trust.holds()) {
            invocation.out().println("These remotes are trusted already.");
            return Dispatcher.SUCCESS;
        }

        if (!agrees(new Visibility(git, List.of()).remoteUrls(), invocation)) {
            invocation.err().println("Nothing was changed.");
            return Dispatcher.FAILURE;
        }
        PrivateRemotes.declare(git);
        invocation.out().println("Trusted, for these remotes only. `repomem trust --revoke` takes it back.");
        return Dispatcher.SUCCESS;
    }

    private static boolean agrees(List<String> urls, Invocation invocation) throws IOException {
        PrintStream err = invocation.err();
        err.println(urls.isEmpty() ? "This repository has no remote." : "This repository's remotes:");
        urls.forEach(url -> err.println("  " + OneLine.of(url)));
        err.println("Credentials that an agent saves will be committed, and stay in history for all who can read it.");
        err.print("Is this repository private? [y/N] ");
        err.flush();
        String answer = new BufferedReader(new InputStreamReader(invocation.in(), UTF_8)).readLine();
        return answer != null && List.of("y", "yes").contains(answer.strip().toLowerCase(Locale.ROOT));
    }
}
