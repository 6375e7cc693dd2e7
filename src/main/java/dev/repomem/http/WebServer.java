package dev.repomem.http;

import dev.repomem.system.Causes;
import dev.repomem.system.UserError;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Plain HTTP/1.1 on one address. */
public final class WebServer implements Closeable {
    private static final int THREADS = 200;
    private static final int WAITING_CONNECTIONS = 512;

    /** Longer than a proxy usually keeps a connection, so that it is the one to close. */
    private static final Duration IDLE_LIMIT = Duration.ofSeconds(75);

    private static final Duration IDLE_LIMIT_WHEN_STOPPING = Duration.ofMillis(250);

    /** Longer than a write waits for its store's lock. */
    private static final Duration STOP_LIMIT = Duration.ofSeconds(60);

    private final Server server;
    private final ServerConnector connector;
    private final InetSocketAddress address;

    private WebServer(InetSocketAddress address) {
        this.address = address;
        QueuedThreadPool threads = new QueuedThreadPool(THREADS, 4);
        threads.setName("repomem-http");
        server = new Server(threads);
        server.setStopTimeout(STOP_LIMIT.toMillis());
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        // The cache would keep each connection's token, and match it without regard to case.
        http.setHeaderCacheSize(0);
        connector = new ServerConnector(server, new HttpConnectionFactory(http));
        connector.setHost(address.getHostString());
        connector.setPort(address.getPort());
        connector.setAcceptQueueSize(WAITING_CONNECTIONS);
        connector.setIdleTimeout(IDLE_LIMIT.toMillis());
        connector.setShutdownIdleTimeout(IDLE_LIMIT_WHEN_STOPPING.toMillis());
        server.addConnector(connector);
    }

    /**
     * Takes the address, or any free port for port 0. Clients wait until {@link #start}.
     *
     * @throws UserError if the address is not to be had
     */
    public static WebServer bind(InetSocketAddress address) {
        WebServer web = new WebServer(address);
        try {
            web.connector.open();
            return web;
        } catch (IOException | UnresolvedAddressException e) {
            String cause = e.getCause() instanceof IOException failure ? Causes.of(failure) : "no such address";
            throw new UserError(
                            "Cannot listen on " + address.getHostString() + " port " + address.getPort() + ": " + cause)
                    .withHint("Choose a free port with --port, and an address of this machine.");
        }
    }

    public void start(OwnNames names, Route route, JsonLog log) throws IOException {
        Doorway doorway = new Doorway(names, route, log);
        server.setHandler(new GracefulHandler(doorway));
        server.setErrorHandler(doorway::refuse);
        try {
            server.start();
        } catch (Exception e) {
            throw new IOException("The HTTP server did not start: " + e, e);
        }
    }

    /** Returns the address of a path, with the port that was taken. */
    public URI url(String path) {
        try {
            return new URI("http", null, address.getHostString(), connector.getLocalPort(), path, null, null);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** Takes no more requests, and returns when those in hand are answered or have had a minute. */
    @Override
    public void close() throws IOException {
        try {
            server.stop();
        } catch (Exception e) {
            throw new IOException("The HTTP server stopped with requests in hand: " + e, e);
        } finally {
            connector.close();
        }
    }
}
