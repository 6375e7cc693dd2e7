package dev.repomem.cli;

import dev.repomem.database.Database;
import dev.repomem.hosting.Access;
import dev.repomem.hosting.ProjectLog;
import dev.repomem.hosting.ServedProjects;
import dev.repomem.hosting.Tokens;
import dev.repomem.http.Health;
import dev.repomem.http.JsonLog;
import dev.repomem.http.OwnNames;
import dev.repomem.http.RateLimit;
import dev.repomem.http.Route;
import dev.repomem.http.WebServer;
import dev.repomem.mcp.HostedTools;
import dev.repomem.mcp.HttpEndpoint;
import dev.repomem.mcp.MemoryTools;
import dev.repomem.memory.Failure;
import dev.repomem.memory.Place;
import dev.repomem.memory.Places;
import dev.repomem.system.Environment;
import dev.repomem.system.Release;
import dev.repomem.system.UserError;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Puts the HTTP server together, and takes it apart in the order that lets the writes in hand finish. */
final class HttpService {
    private final HttpOptions options;
    private final MemoryTools.Offer offer;
    private final Environment environment;
    private final Clock clock;
    private final JsonLog log;

    /** The last that was opened comes first. */
    private final Deque<Closeable> parts = new ArrayDeque<>();

    HttpService(HttpOptions options, MemoryTools.Offer offer, Invocation invocation) {
        this.options = options;
        this.offer = offer;
        this.environment = invocation.environment();
        this.clock = invocation.clock();
        this.log = new JsonLog(invocation.err(), clock);
    }

    /** Serves until the JVM is told to end. */
    void run() throws IOException {
        OwnNames names = new OwnNames(options.hosts);
        InetSocketAddress address = new InetSocketAddress(options.bind, options.port);
        // The port comes first, so that a second start fails before it touches a clone.
        try (StopSignal signal = new StopSignal();
                WebServer server = WebServer.bind(address)) {
            try {
                start(server, names);
                if (!address.getAddress().isLoopbackAddress()) {
                    warn("Other machines can connect, and tokens travel unencrypted. Put a proxy with TLS in front.");
                }
                signal.await();
                log.info("stopping", Map.of());
            } finally {
                closeParts();
            }
            log.info("stopped", Map.of());
        }
    }

    private void start(WebServer server, OwnNames names) throws IOException {
        Optional<Database> database = Database.configured(environment);
        database.ifPresent(opened -> parts.push(opened::close));
        Tokens tokens = Tokens.in(database, environment, clock);
        boolean noTokens = tokens.list().isEmpty();
        ServedProjects projects = keep(projects(database));
        HostedTools tools =
                new HostedTools(keep(new Access(projects, environment, clock, database, this::logProject)), offer);

        Route mcp =
                new HttpEndpoint(tokens, tools::forCaller, new RateLimit(options.rateLimit, clock), Release.version());
        BooleanSupplier ready =
                () -> projects.isReady() && database.map(Database::isReachable).orElse(true);
        keep(server).start(names, new Health(ready, mcp), log);
        log.info(
                "listening",
                Map.of(
                        "url", server.url(HttpEndpoint.PATH),
                        "version", Release.version(),
                        "projects", projects.names().size(),
                        "index", database.isPresent() ? "postgresql" : "lucene"));
        if (noTokens) {
            warn("There are no tokens yet, so every request is refused. Make one with `repomem token create`.");
        }
    }

    private ServedProjects projects(Optional<Database> database) throws IOException {
        if (options.projects != null) {
            return ServedProjects.clones(
                    environment.resolve(options.projects), environment, clock, database, this::logProject);
        }
        if (new Places(environment).here() instanceof Place.Project here) {
            return ServedProjects.checkout(here.tree(), environment);
        }
        throw new UserError("There is no project to serve in " + environment.workingDirectory())
                .withHint("Start the server in a checkout, or list git URLs in a file and give it with --projects.");
    }

    private <T extends Closeable> T keep(T part) {
        parts.push(part);
        return part;
    }

    private void closeParts() {
        for (Closeable part : parts) {
            try {
                part.close();
            } catch (IOException | RuntimeException e) {
                log.error("stopping", Map.of("problem", Failure.of(e).problem()));
            }
        }
    }

    private void logProject(String project, ProjectLog.Event event, String detail) {
        Map<String, String> fields = Map.of("project", project, "detail", detail);
        if (event.isTrouble()) {
            log.warn(event.word(), fields);
        } else {
            log.info(event.word(), fields);
        }
    }

    private void warn(String detail) {
        log.warn("warning", Map.of("detail", detail));
    }
}
