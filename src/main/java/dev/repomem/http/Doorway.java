package dev.repomem.http;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** What every request passes through: the Host and Origin checks, the route, and the log. */
final class Doorway extends Handler.Abstract {
    private final OwnNames names;
    private final Route route;
    private final JsonLog log;

    Doorway(OwnNames names, Route route, JsonLog log) {
        this.names = names;
        this.route = route;
        this.log = log;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        // A connection is not idle while its call is at work. A stalled read or write still times out.
        request.addIdleTimeoutListener(timeout -> false);
        HttpCall call = new HttpCall(request);
        HttpReply reply = answer(call, Request.getLocalAddr(request));
        if (reply.status() != 200 || !Health.isCheck(call)) {
            record(request, reply.status(), call.notes());
        }
        send(reply, response, Callback.from(() -> call.finish(callback), callback::failed));
        return true;
    }

    /** Answers what Jetty itself refuses. Its own page would quote the request. */
    boolean refuse(Request request, Response response, Callback callback) {
        int status = response.getStatus();
        record(request, status, Map.of());
        send(HttpReply.text(status, HttpStatus.getMessage(status)), response, callback);
        return true;
    }

    private HttpReply answer(HttpCall call, String address) {
        String host = call.header("Host").orElse("");
        if (!names.allowsHost(host, address)) {
            call.note("refused", "host");
            return HttpReply.text(
                    403, "The server does not answer to this Host. Its operator can add a name with --allow-host.");
        }
        Optional<String> origin = call.header("Origin");
        if (origin.isPresent() && !names.allowsOrigin(origin.get(), host, address)) {
            call.note("refused", "origin");
            return HttpReply.text(403, "The server takes no requests from a page of another Origin.");
        }
        try {
            return route.answer(call);
        } catch (IOException cutShort) {
            return HttpReply.text(400, "The request did not arrive whole, so nothing was done. Send it again.");
        } catch (RuntimeException bug) {
            // The message may quote the request.
            call.note("bug", bug.getClass().getName());
            Arrays.stream(bug.getStackTrace()).findFirst().ifPresent(frame -> call.note("at", frame));
            return HttpReply.text(500, "repomem has a bug. The server's log says where.");
        }
    }

    private void record(Request request, int status, Map<String, Object> notes) {
        Map<String, Object> fields = new HashMap<>(notes);
        HttpMethod method = HttpMethod.fromString(request.getMethod());
        fields.put("method", method == null ? "other" : method.asString());
        fields.put("status", status);
        fields.put("peer", String.valueOf(Request.getRemoteAddr(request)));
        fields.put("ms", TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - request.getBeginNanoTime()));
        if (status >= 500) {
            log.error("request", fields);
        } else {
            log.info("request", fields);
        }
    }

    private static void send(HttpReply reply, Response response, Callback callback) {
        response.setStatus(reply.status());
        response.getHeaders().put("Cache-Control", "no-store").put("X-Content-Type-Options", "nosniff");
        reply.headers().forEach(response.getHeaders()::put);
        response.write(true, reply.body(), callback);
    }
}
