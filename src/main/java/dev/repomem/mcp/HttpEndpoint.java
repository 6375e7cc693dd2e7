package dev.repomem.mcp;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repomem.hosting.Caller;
import dev.repomem.hosting.Tokens;
import dev.repomem.http.HttpCall;
import dev.repomem.http.HttpReply;
import dev.repomem.http.RateLimit;
import dev.repomem.http.Route;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The Streamable HTTP transport: one message in each POST, and its reply as plain JSON. There are no sessions and no
 * streams, and each request shows its token, so any replica can answer any request.
 */
public final class HttpEndpoint implements Route {
    public static final String PATH = "/mcp";

    private final Function<Caller, Toolbox> toolboxes;
    private final String version;
    private final ObjectMapper mapper = new ProtocolMapper();
    private final MessageEncoder encoder = new MessageEncoder(mapper);
    private final Admission admission;

    /** Asks for a toolbox once in each request, from many threads. */
    public HttpEndpoint(Tokens tokens, Function<Caller, Toolbox> toolboxes, RateLimit rate, String version) {
        this.toolboxes = toolboxes;
        this.version = version;
        this.admission = new Admission(tokens, rate, encoder);
    }

    @Override
    public HttpReply answer(HttpCall call) throws IOException {
        return admission.pass(call, (caller, body) -> dispatch(MessageParser.parseBody(body), call, caller));
    }

    private HttpReply dispatch(Message message, HttpCall call, Caller caller) {
        if (message instanceof Message.Invalid invalid) {
            return HttpReply.of(400, Admission.JSON, encoder.error(invalid.id(), invalid.code(), invalid.problem()));
        }
        // A handshake may ask for any revision, and is told which one it gets.
        boolean handshake =
                message instanceof Message.Request first && first.method().equals(McpSchema.METHOD_INITIALIZE);
        if (!handshake
                && !call.header("MCP-Protocol-Version")
                        .map(RequestHandler.REVISIONS::contains)
                        .orElse(true)) {
            return admission.refusal(
                    400,
                    "The MCP-Protocol-Version must be one of " + String.join(", ", RequestHandler.REVISIONS) + ".");
        }
        if (!(message instanceof Message.Request request)) {
            return HttpReply.empty(202);
        }
        Toolbox toolbox = toolboxes.apply(caller);
        JSONRPCResponse response = new RequestHandler(toolbox, version, mapper).answer(request, List::of);
        describe(request, response, caller, call);
        return HttpReply.of(200, Admission.JSON, encoder.reply(request.id(), response));
    }

    /** Logs a method, tool or project only once it has proved to be one, since the client could have put anything there. */
    private static void describe(Message.Request request, JSONRPCResponse response, Caller caller, HttpCall call) {
        if (response.error() != null) {
            call.note("rpc_error", response.error().code());
            return;
        }
        call.note("rpc", request.method());
        if (response.result() instanceof CallToolResult result && request.params() instanceof Map<?, ?> params) {
            call.note("tool", String.valueOf(params.get("name")));
            call.note("failed", Boolean.TRUE.equals(result.isError()));
            if (params.get("arguments") instanceof Map<?, ?> arguments
                    && arguments.get("project") instanceof String project
                    && caller.reaches(project)) {
                call.note("project", project);
            }
        }
    }
}
