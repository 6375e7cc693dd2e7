package dev.repomem.cli;

import dev.repomem.database.Database;
import dev.repomem.hosting.Caller;
import dev.repomem.hosting.Grant;
import dev.repomem.hosting.ServedProjects;
import dev.repomem.hosting.Tokens;
import dev.repomem.memory.Place;
import dev.repomem.memory.Places;
import dev.repomem.system.Environment;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "token",
        description = "Create, list and revoke the tokens of the HTTP server.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {TokenCommand.Create.class, TokenCommand.Show.class, TokenCommand.Revoke.class},
        footer = {
            "  repomem token create Ada --email ada@example.com --project shop --write",
            "  repomem token list",
            "  repomem token revoke Ada"
        })
final class TokenCommand extends Subcommand {
    @Override
    int run(Invocation invocation) {
        throw new ParameterException(spec().commandLine(), "Say what to do: create, list or revoke");
    }

    /** A command on the tokens, wherever the settings keep them. */
    abstract static class OnTokens extends Subcommand {
        abstract void run(Tokens tokens, Invocation invocation) throws IOException;

        @Override
        final int run(Invocation invocation) throws IOException {
            Optional<Database> database = Database.configured(invocation.environment());
            try {
                run(Tokens.in(database, invocation.environment(), invocation.clock()), invocation);
            } finally {
                database.ifPresent(Database::close);
            }
            requireWritten(invocation.out());
            return Dispatcher.SUCCESS;
        }
    }

    @Command(
            name = "create",
            description = "Print a new token. It is shown this once: only its hash is kept.",
            footer = {
                "  repomem token create Ada --email ada@example.com --project shop --write",
                "  repomem token create ada-chat --author Ada --email ada@example.com \\",
                "    --project shop billing"
            })
    static final class Create extends OnTokens {
        @Parameters(paramLabel = "NAME", description = "The person's name, by which the token is listed and revoked.")
        String name = "";

        @Option(
                names = "--email",
                required = true,
                paramLabel = "ADDRESS",
                description = "The person's e-mail, for their commits.")
        String email = "";

        @Option(
                names = "--project",
                required = true,
                arity = "1..*",
                paramLabel = "NAME",
                description = "The projects that the token reaches.")
        List<String> projects = new ArrayList<>();

        @Option(names = "--write", description = "Let it write as well as read.")
        boolean write;

        @Option(names = "--credentials", description = "Let it read the credentials that entries keep.")
        boolean credentials;

        @Option(
                names = "--author",
                paramLabel = "PERSON",
                description = "The name in its commits, if that is not NAME.")
        @Nullable
        String author;

        @Override
        void run(Tokens tokens, Invocation invocation) throws IOException {
            List<String> known = knownProjects(invocation.environment());
            invocation
                    .out()
                    .println(tokens.create(new Tokens.Order(
                            name,
                            author == null ? name : author,
                            email,
                            projects,
                            Caller.Right.of(write, credentials))));
            invocation.out().flush();
            projects.stream()
                    .distinct()
                    .filter(project -> !known.contains(project))
                    .forEach(
                            project -> invocation
                                    .err()
                                    .println(
                                            "warning: no project called '" + project
                                                    + "' is known here yet. The token reaches it once the server has one of that name."));
        }

        private static List<String> knownProjects(Environment environment) throws IOException {
            List<String> known = new ArrayList<>(ServedProjects.cloned(environment));
            if (new Places(environment).here() instanceof Place.Project here) {
                known.addAll(ServedProjects.checkout(here.tree(), environment).names());
            }
            return known;
        }
    }

    @Command(
            name = "list",
            description = "List the tokens, with what each may do.",
            footer = "  repomem token list --json")
    static final class Show extends OnTokens {
        @Option(names = "--json", description = "Print them as a JSON array.")
        boolean json;

        @Override
        void run(Tokens tokens, Invocation invocation) throws IOException {
            List<Grant> grants = tokens.list();
            if (json) {
                Json.print(grants.stream().map(Show::fields).toList(), invocation.out());
            } else if (grants.isEmpty()) {
                invocation.err().println("No tokens.");
            } else {
                grants.forEach(grant -> invocation.out().println(line(grant)));
            }
        }

        private static String line(Grant grant) {
            Caller caller = grant.caller();
            return grant.name() + ": " + (caller.may(Caller.Right.WRITE) ? "writes " : "reads ")
                    + String.join(", ", caller.projects())
                    + (caller.may(Caller.Right.CREDENTIALS) ? ", with credentials" : "")
                    + "; " + caller.name() + " <" + caller.email() + ">; created "
                    + LocalDate.ofInstant(grant.created(), ZoneOffset.UTC);
        }

        private static Map<Object, Object> fields(Grant grant) {
            Caller caller = grant.caller();
            return Json.object(
                    "name", grant.name(),
                    "author", caller.name(),
                    "email", caller.email(),
                    "projects", caller.projects(),
                    "write", caller.may(Caller.Right.WRITE),
                    "credentials", caller.may(Caller.Right.CREDENTIALS),
                    "created", grant.created().toString());
        }
    }

    @Command(
            name = "revoke",
            description = "End a token. A running server refuses its very next request.",
            footer = "  repomem token revoke Ada")
    static final class Revoke extends OnTokens {
        @Parameters(paramLabel = "NAME", description = "The token's name, as list shows it.")
        String name = "";

        @Override
        void run(Tokens tokens, Invocation invocation) throws IOException {
            tokens.revoke(name);
            invocation.out().println("Revoked the token '" + name + "'.");
        }
    }
}
