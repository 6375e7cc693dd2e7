package dev.repomem.http;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** One request, for the thread that answers it. */
public final class HttpCall {
    private final Request request;
    private final Map<String, Object> notes = new LinkedHashMap<>();
    private @Nullable InputStream content;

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

    /** Returns the most bytes that {@link #body} will hold. Where no length is declared, it reads a little to see. */
    public int bodyRoom(int limit) throws IOException {
        long declared = request.getLength();
        if (declared >= 0) {
            return declared > limit ? 0 : (int) declared;
        }
        content().mark(Load.SMALL_BODY + 1);
        int start = content().readNBytes(Load.SMALL_BODY + 1).length;
        content().reset();
        return start > Load.SMALL_BODY ? limit : start;
    }

    /** Reads the body, once. Returns nothing if it is longer than the limit. */
    public Optional<byte[]> body(int limit) throws IOException {
        if (request.getLength() > limit) {
            return Optional.empty();
        }
        byte[] body = content().readNBytes(limit + 1);
        return body.length > limit ? Optional.empty() : Optional.of(body);
    }

    /** Ends the exchange, after its reply. A client that waits to be asked for its body is not asked. */
    void finish(Callback done) {
        if (content == null && header("Expect").isPresent()) {
            done.succeeded();
            return;
        }
        try {
            if (content != null) {
                // The stream gives Jetty's buffer back only when it has been read to its end.
                content.skipNBytes(content.available());
            }
            Leftover.discard(request, done);
        } catch (IOException cutShort) {
            done.succeeded();
        }
    }

    private InputStream content() {
        if (content == null) {
            content = new BufferedInputStream(Request.asInputStream(request));
        }
        return content;
    }

    /** Adds a field to this request's line in the log. Give only values that are known to be no secret. */
    public void note(String field, Object value) {
        notes.put(field, value);
    }

    Map<String, Object> notes() {
        return notes;
    }
}
