package dev.repomem.mcp;

import org.jspecify.annotations.Nullable;

/** What one line from the client turned out to be. An id is a string or a number; other values are plain JSON data. */
sealed interface Message {
    /** A message that wants a reply. Its {@code weight} is roughly the bytes of memory that it holds. */
    record Request(Object id, String method, @Nullable Object params, long weight) implements Message {}

    record Notification(String method) implements Message {}

    /** The client's reply to a request of ours; one that reports an error has no result. */
    record Response(@Nullable Object id, @Nullable Object result) implements Message {}

    /** A line that is no message, with the JSON-RPC error that it gets. */
    record Invalid(@Nullable Object id, int code, String problem) implements Message {}
}
