/**
 * Takes HTTP requests, and knows nothing of what they are for.
 *
 * <p>{@link dev.repomem.http.WebServer} hands each request to a {@link dev.repomem.http.Route}, on a thread that may
 * block. No route sees a request whose Host or Origin is foreign, so a page on another site can neither call the server
 * nor read from it by pointing a name of its own at this address. A body is kept only when a route asks for it, which
 * lets the route check the caller first.
 *
 * <p>The log holds what the server and its routes know, and no header, query or body as the client sent it.
 */
@NullMarked
package dev.repomem.http;

import org.jspecify.annotations.NullMarked;
