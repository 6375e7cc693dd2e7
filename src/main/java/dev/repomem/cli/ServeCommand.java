package dev.repomem.cli;

import dev.repomem.mcp.MemoryTools;
import dev.repomem.mcp.StdioServer;
import dev.repomem.system.Release;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "serve",
        description = "Run the MCP server on stdin and stdout, as an agent's host does, or over HTTP.",
        footer = {
            "  repomem serve",
            "  repomem -C ~/shop serve --tools core",
            "  repomem serve --http --port 8737",
            "  repomem serve --http --projects projects.yaml --allow-host memory.example.com"
        })
final class ServeCommand extends Subcommand {
    @Option(
            names = "--tools",
            paramLabel = "SET",
            description = "all (default), or core for only those that write, read and search entries.")
    String tools = "all";

    @Mixin
    final HttpOptions http = new HttpOptions();

    @Override
    int run(Invocation invocation) throws IOException {
        if (!List.of("all", "core").contains(tools)) {
            throw new ParameterException(spec().commandLine(), "--tools must be all or core");
        }
        http.check(spec());
        MemoryTools.Offer offer = tools.equals("core") ? MemoryTools.Offer.CORE : MemoryTools.Offer.ALL;
        if (http.on) {
            new HttpService(http, offer, invocation).run();
            return Dispatcher.SUCCESS;
        }
        return run(invocation, top().folder == null ? MemoryTools.Roots.FOLLOWED : MemoryTools.Roots.IGNORED, offer);
    }

    static int run(Invocation invocation, MemoryTools.Roots roots, MemoryTools.Offer offer) throws IOException {
        try (MemoryTools toolbox = new MemoryTools(invocation.environment(), invocation.clock(), roots, offer)) {
            // The host is waiting for the list of tools, and not for the socket.
            Thread listening = new Thread(toolbox::answerHooks, "repomem-listen");
            listening.setDaemon(true);
            listening.start();
            StdioServer.serve(toolbox, Release.version(), invocation.in(), invocation.out());
        }
        return Dispatcher.SUCCESS;
    }
}
