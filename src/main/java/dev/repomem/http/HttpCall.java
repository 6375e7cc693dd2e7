package dev.repomem.http;

import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jetty.server.Request;

/** One request, for the thread that answers it. */
public final class HttpCall {
    /** A client that sends more than this has its connection closed, and may miss the reply. */
    private static final long MOST_DISCARDED = 64 << 20;

    private final Request request;
    private final Map<String, Object> notes = new LinkedHashMap<>();

    HttpCall(Request request) {
        this.request = request;
    }

    public String method() {
        return request.getMethod();
    }

    public String path() {
        return Objects.requireNonNullElse(request.getHttpURI().getCanonicalPath(), "");
    }

    /** Returns the query, still encoded, or an empty text. */
    public String query() {
        return Objects.requireNonNullElse(request.getHttpURI().getQuery(), "");
    }

    /** Returns a header's value. Those of a repeated header are joined by commas, so that none is overlooked. */
    public Optional<String> header(String name) {
        List<String> values = request.getHeaders().getValuesList(name);
        return values.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", values));
    }

    /** Returns the most bytes that {@link #body} will hold in memory. */
    public int bodyRoom(int limit) {
        long declared = request.getLength();
        return declared > limit ? 0 : declared < 0 ? limit : (int) declared;
    }

    /** Reads the body, once. Returns nothing if it is longer than the limit. */
    public Optional<byte[]> body(int limit) throws IOException {
        long declared = request.getLength();
        if (declared > MOST_DISCARDED || (declared > limit && header("Expect").isPresent())) {
            return Optional.empty();
        }
        InputStream in = Request.asInputStream(request);
        if (declared <= limit) {
            byte[] body = in.readNBytes(limit + 1);
            if (body.length <= limit) {
                return Optional.of(body);
            }
        }
        // Many clients read no reply until they have sent all.
        byte[] discarded = new byte[1 << 16];
        for (long total = 0; total < MOST_DISCARDED; total += discarded.length) {
            if (in.readNBytes(discarded, 0, discarded.length) < discarded.length) {
                break;
            }
        }
        return Optional.empty();
    }

    /** Adds a field to this request's line in the log. Give only values that are known to be no secret. */
    public void note(String field, Object value) {
        notes.put(field, value);
    }

    Map<String, Object> notes() {
        return notes;
    }
}
