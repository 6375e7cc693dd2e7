package dev.repomem.http;

import java.io.IOException;

/** Answers requests, many at a time. */
public interface Route {
    /** Throws only if the request cannot be read, since the client has stalled or gone. */
    HttpReply answer(HttpCall call) throws IOException;
}
