package dev.repomem.mcp;

import dev.repomem.hosting.Caller;
import dev.repomem.hosting.Grant;
import dev.repomem.hosting.Tokens;
import dev.repomem.http.HttpCall;
import dev.repomem.http.HttpReply;
import dev.repomem.http.Load;
import dev.repomem.http.RateLimit;
import dev.repomem.memory.Failure;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lets a request through only if it has a live token, is within the limits, and is a POST of JSON. Thread-safe. */
final class Admission {
    static final String JSON = "application/json";

    private static final Pattern BEARER = Pattern.compile("(?i:Bearer) +(\\S+)");
    private static final Pattern IS_JSON = Pattern.compile("(?i)application/json\\s*(;.*)?");
    private static final Pattern ADMITS_JSON = Pattern.compile("(?i)application/json|application/\\*|\\*/\\*");
    private static final int LONGEST_BODY = MessageReader.MAX_LINE_BYTES;
    private static final int REQUESTS_IN_HAND = 64;
    private static final long BYTES_IN_HAND = 8L * LONGEST_BODY;

    private static final Duration CHECK_HOLDS = Duration.ofMillis(10);

    /** The first of the codes that JSON-RPC leaves to servers. */
    private static final int REFUSED = -32000;

    private final Tokens tokens;
    private final RateLimit rate;
    private final MessageEncoder encoder;
    private final Load load = new Load(REQUESTS_IN_HAND, BYTES_IN_HAND);

    /** Answers a request that has been let through. It counts towards the load until then. */
    interface Admitted {
        HttpReply answer(Caller caller, byte[] body);
    }

    private interface Step {
        HttpReply run(Caller caller) throws IOException;
    }

    Admission(Tokens tokens, RateLimit rate, MessageEncoder encoder) {
        this.tokens = tokens;
        this.rate = rate;
        this.encoder = encoder;
    }

    HttpReply pass(HttpCall call, Admitted next) throws IOException {
        return withToken(call, caller -> withinLimits(call, caller, next));
    }

    private HttpReply withToken(HttpCall call, Step next) throws IOException {
        Matcher bearer = BEARER.matcher(call.header("Authorization").orElse(""));
        if (!bearer.matches()) {
            return refusal(401, "A token is needed. Send it in the header 'Authorization: Bearer TOKEN'.")
                    .with("WWW-Authenticate", "Bearer realm=\"repomem\"");
        }
        Optional<Grant> grant;
        try {
            grant = tokens.check(bearer.group(1));
        } catch (IOException | UserError e) {
            call.note("problem", Failure.of(e).problem());
            return refusal(503, "The server cannot check tokens just now, so nothing was done. Try again shortly.")
                    .with("Retry-After", "1");
        }
        if (grant.isEmpty()) {
            return refusal(401, "The token is wrong or has been revoked. Ask the server's operator for a new one.")
                    .with("WWW-Authenticate", "Bearer realm=\"repomem\", error=\"invalid_token\"");
        }
        call.note("caller", grant.get().name());
        return next.run(grant.get().caller());
    }

    private HttpReply withinLimits(HttpCall call, Caller caller, Admitted next) throws IOException {
        long checked = System.nanoTime();
        Optional<Duration> wait = rate.take(caller.id());
        if (wait.isPresent()) {
            return tooMany("This token is past its limit of " + rate.perMinute() + " requests a minute", wait.get());
        }
        Optional<HttpReply> misfit = misfit(call);
        if (misfit.isPresent()) {
            return misfit.get();
        }
        Optional<Load.Share> room = load.admit(caller.id());
        if (room.isEmpty()) {
            return tooMany("This token is at its limit of " + REQUESTS_IN_HAND + " requests at a time", Duration.ZERO);
        }
        try (Load.Share share = room.get()) {
            if (!share.reserve(call.bodyRoom(LONGEST_BODY))) {
                return tooMany(
                        "The server is at its limit of " + (BYTES_IN_HAND >> 20) + " MiB of large messages at a time",
                        Duration.ZERO);
            }
            Optional<byte[]> body = call.body(LONGEST_BODY);
            if (body.isEmpty()) {
                return refusal(413, "The message is longer than the limit of " + (LONGEST_BODY >> 20) + " MiB.");
            }
            Step serve = sender -> next.answer(sender, body.get());
            // Or a client could hold its body back, and finish it long after the token was revoked.
            return System.nanoTime() - checked > CHECK_HOLDS.toNanos() ? withToken(call, serve) : serve.run(caller);
        }
    }

    private Optional<HttpReply> misfit(HttpCall call) {
        if (!call.path().equals(HttpEndpoint.PATH)) {
            return Optional.of(refusal(404, "There is nothing here. The MCP endpoint is " + HttpEndpoint.PATH + "."));
        }
        if (!call.method().equals("POST")) {
            return Optional.of(refusal(405, "Send each message by POST: this server keeps no streams or sessions.")
                    .with("Allow", "POST"));
        }
        if (!IS_JSON.matcher(call.header("Content-Type").orElse("")).matches()) {
            return Optional.of(refusal(415, "The Content-Type must be " + JSON + "."));
        }
        if (!ADMITS_JSON.matcher(call.header("Accept").orElse(JSON)).find()) {
            return Optional.of(refusal(406, "The Accept header must admit " + JSON + "."));
        }
        return Optional.empty();
    }

    private HttpReply tooMany(String limit, Duration wait) {
        long seconds = Math.max(1, wait.plusSeconds(1).minusNanos(1).toSeconds());
        return refusal(429, limit + ". Nothing was done: try again in " + seconds + " s.")
                .with("Retry-After", Long.toString(seconds));
    }

    HttpReply refusal(int status, String message) {
        return HttpReply.of(status, JSON, encoder.error(null, REFUSED, message));
    }
}
