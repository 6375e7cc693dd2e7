package dev.repomem.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options of {@code serve --http}. */
final class HttpOptions {
    private static final List<String> DEPENDENT =
            List.of("--port", "--bind", "--allow-host", "--projects", "--rate-limit");
    private static final int HIGHEST_PORT = 65_535;

    @Option(names = "--http", description = "Serve over HTTP at /mcp instead, to callers with a token.")
    boolean on;

    @Option(names = "--port", paramLabel = "N", description = "The port: ${DEFAULT-VALUE}, or 0 for any free one.")
    int port = 8737;

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "The address to listen on: ${DEFAULT-VALUE}.")
    String bind = "127.0.0.1";

    @Option(
            names = "--allow-host",
            paramLabel = "NAME",
            description = "A further name by which clients reach it, such as a proxy's.")
    List<String> hosts = new ArrayList<>();

    @Option(
            names = "--projects",
            paramLabel = "FILE",
            description = "Serve the git URLs that FILE lists, and push to them, instead of serving this checkout.")
    @Nullable
    String projects;

    @Option(
            names = "--rate-limit",
            paramLabel = "N",
            description = "Requests a minute for each token: ${DEFAULT-VALUE}.")
    int rateLimit = 1200;

    void check(CommandSpec command) {
        for (String option : DEPENDENT) {
            if (!on && command.commandLine().getParseResult().hasMatchedOption(option)) {
                throw new ParameterException(command.commandLine(), option + " needs --http");
            }
        }
        checkPort(port, command);
        if (rateLimit < 1) {
            throw new ParameterException(command.commandLine(), "--rate-limit must be 1 or more");
        }
    }

    static void checkPort(int port, CommandSpec command) {
        if (port < 0 || port > HIGHEST_PORT) {
            throw new ParameterException(command.commandLine(), "--port must be from 0 to " + HIGHEST_PORT);
        }
    }
}
