/**
 * Offers the memory to agents over the Model Context Protocol.
 *
 * <p>A {@link dev.repomem.mcp.Toolbox} defines the tools and runs them, and knows nothing of the protocol. The SDK's
 * stateless server turns requests into calls on it. {@link dev.repomem.mcp.StdioServer} is the transport beneath, and
 * keeps all that belongs to one connection: the order of calls and the client's roots. It takes the place of the SDK's
 * own stdio transport, which ends at the first bad line and drops replies when its input closes.
 *
 * <p>Three threads serve a connection. One reads lines and answers whatever is not a tool call, one runs the calls in
 * order of arrival, and one writes. So a slow tool does not delay a ping, and a client that is slow to read can go on
 * writing. The queues between the threads are bounded in bytes; a full one makes the client wait.
 *
 * <p>Every request gets exactly one reply, whether or not a handshake came first. A line that is not a message gets an
 * error, with its id wherever one can be made out, and costs nothing but that line.
 *
 * <p>{@link dev.repomem.mcp.HttpEndpoint} is the other transport. It keeps nothing between requests but their count, and
 * takes a toolbox for each from the token that it shows.
 */
@NullMarked
package dev.repomem.mcp;

import org.jspecify.annotations.NullMarked;
