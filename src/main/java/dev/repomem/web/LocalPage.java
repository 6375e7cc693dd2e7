package dev.repomem.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.http.JsonLog;
import dev.repomem.http.OwnNames;
import dev.repomem.http.WebServer;
import dev.repomem.memory.Memory;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.function.Consumer;

/** The page's server, on loopback. */
public final class LocalPage implements Closeable {
    private final WebServer server;
    private final Entrance entrance;

    private LocalPage(WebServer server, Entrance entrance) {
        this.server = server;
        this.entrance = entrance;
    }

    /**
     * Starts serving a memory, which the caller must leave alone until the page is closed.
     *
     * @param port 0 for any free one
     * @param newLinks gets a new link when a browser is turned away and the last one has been used
     */
    public static LocalPage start(Memory memory, int port, Consumer<URI> newLinks) throws IOException {
        WebServer server =
                WebServer.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port));
        Entrance entrance = new Entrance(server.url("/"), newLinks);
        memory.loadModelAhead();
        // The page itself shows each failure to the one person who could read a log.
        JsonLog silent = new JsonLog(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8), Clock.systemUTC());
        server.start(new OwnNames(List.of()), new Site(entrance, new Views(memory)), silent);
        return new LocalPage(server, entrance);
    }

    /** Returns a link that lets one browser in, and opens the list of entries. */
    public URI link() {
        return entrance.link();
    }

    /** Returns when the requests in hand are answered. */
    @Override
    public void close() throws IOException {
        server.close();
    }
}
