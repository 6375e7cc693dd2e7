package dev.repomem.cli;

import dev.repomem.memory.Memory;
import dev.repomem.web.LocalPage;
import java.io.IOException;
import java.net.URI;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "ui",
        description = "Open a local page to browse, edit and review the memory, and to see what agents are told.",
        footer = {"  repomem ui", "  repomem ui --no-open --port 7410"})
final class UiCommand extends Subcommand {
    @Option(names = "--no-open", description = "Only print the link.")
    boolean noOpen;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "Listen on this port of 127.0.0.1 (default: any free one).")
    int port;

    @Override
    int run(Invocation invocation) throws IOException {
        HttpOptions.checkPort(port, spec());
        try (StopSignal signal = new StopSignal();
                Memory memory = invocation.openMemory();
                LocalPage page = LocalPage.start(memory, port, link -> offerAnother(link, invocation))) {
            URI link = page.link();
            print(link, invocation);
            invocation.err().println("The link works once, and only on this machine. Ctrl-C stops the page.");
            if (!noOpen && !Browser.open(link, invocation.environment())) {
                invocation.err().println("No browser was found here, so open the link yourself.");
            }
            signal.await();
        }
        return Dispatcher.SUCCESS;
    }

    private static void offerAnother(URI link, Invocation invocation) {
        invocation.err().println("A browser came without a link. If it is yours, open this one:");
        print(link, invocation);
    }

    private static void print(URI link, Invocation invocation) {
        invocation.out().println(link);
        invocation.out().flush();
    }
}
