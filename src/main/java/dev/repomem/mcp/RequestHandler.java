package dev.repomem.mcp;

import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.INVALID_PARAMS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ClientCapabilities;
import io.modelcontextprotocol.spec.McpSchema.Implementation;
import io.modelcontextprotocol.spec.McpSchema.InitializeRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Answers requests through the SDK's server, on the caller's thread. Thread-safe as far as the toolbox is.
 *
 * <p>The stateless server is used because the one with sessions holds every request back, for ever, until the client
 * has sent {@code notifications/initialized}.
 */
final class RequestHandler {
    static final List<String> REVISIONS = List.of(
            ProtocolVersions.MCP_2024_11_05,
            ProtocolVersions.MCP_2025_03_26,
            ProtocolVersions.MCP_2025_06_18,
            ProtocolVersions.MCP_2025_11_25);

    private static final String ROOTS = "roots";

    private final List<String> toolNames = new ArrayList<>();
    private final McpStatelessServerHandler server;

    RequestHandler(Toolbox toolbox, String version, ObjectMapper mapper) {
        Transport transport = new Transport();
        McpServer.StatelessAsyncSpecification specification = McpServer.async(transport)
                .serverInfo("repomem", version)
                .instructions(toolbox.instructions())
                .capabilities(ServerCapabilities.builder().tools(false).build())
                .jsonMapper(new JacksonMcpJsonMapper(mapper))
                // The tools accept more forms than their schemas name, and explain a refusal better.
                .jsonSchemaValidator((schema, value) -> ValidationResponse.asValid(null));
        for (ToolDefinition definition : toolbox.definitions()) {
            toolNames.add(definition.name());
            specification.toolCall(
                    ToolSchemas.toolFor(definition), (context, call) -> Mono.just(run(toolbox, call, context)));
        }
        specification.build();
        server = requireNonNull(transport.server);
    }

    /** Returns a result or an error. The SDK takes fewer kinds of id than JSON-RPC does, so the id is only its text. */
    JSONRPCResponse answer(Message.Request request, Supplier<List<Path>> roots) {
        String id = request.id().toString();
        Map<?, ?> given = request.params() instanceof Map<?, ?> members ? members : Map.of();
        Object params;
        try {
            params = switch (request.method()) {
                case McpSchema.METHOD_INITIALIZE -> initializeParams(given);
                case McpSchema.METHOD_TOOLS_CALL -> callParams(given);
                default -> given;
            };
        } catch (UserError e) {
            return JSONRPCResponse.error(id, new JSONRPCError(INVALID_PARAMS, e.problem()));
        }
        Mono<JSONRPCResponse> response = server.handleRequest(
                McpTransportContext.create(Map.of(ROOTS, roots)), new JSONRPCRequest(request.method(), id, params));
        // Mono.block() would load Reactor's schedulers, which nothing here uses.
        return requireNonNull(response.toFuture().join());
    }

    /** Leaves out the client's capabilities, so that one in a shape unknown to the SDK cannot fail the handshake. */
    private static InitializeRequest initializeParams(Map<?, ?> given) {
        if (!(given.get("protocolVersion") instanceof String revision)) {
            throw new UserError("initialize needs a \"protocolVersion\" that is a string");
        }
        return new InitializeRequest(
                revision,
                ClientCapabilities.builder().build(),
                Implementation.builder("client", "unknown").build(),
                null);
    }

    /** Checks what the SDK would throw on, or refuse without naming it. */
    private CallToolRequest callParams(Map<?, ?> given) {
        if (!(given.get("name") instanceof String name)) {
            throw new UserError("tools/call needs a \"name\" that is a string");
        }
        if (!toolNames.contains(name)) {
            throw new UserError(
                    "Unknown tool '" + OneLine.of(name, 80) + "'. The tools are: " + String.join(", ", toolNames));
        }
        Object arguments = requireNonNullElse(given.get("arguments"), Map.of());
        if (!(arguments instanceof Map)) {
            throw new UserError("A tool's \"arguments\" must be an object");
        }
        @SuppressWarnings("unchecked") // The keys of a JSON object are strings.
        Map<String, Object> named = (Map<String, Object>) arguments;
        return new CallToolRequest(name, named, null);
    }

    private static CallToolResult run(Toolbox toolbox, CallToolRequest call, McpTransportContext context) {
        @SuppressWarnings("unchecked") // Put there by answer().
        Supplier<List<Path>> roots = (Supplier<List<Path>>) context.get(ROOTS);
        ToolReply reply;
        try {
            reply = toolbox.call(call.name(), call.arguments(), roots);
        } catch (RuntimeException | Error e) {
            reply = new ToolReply(describeBug(call.name(), e), true);
        }
        return CallToolResult.builder()
                .addTextContent(reply.text())
                .isError(reply.isError())
                .build();
    }

    /** Names the place but not the message, which may quote a credential. */
    private static String describeBug(String tool, Throwable failure) {
        String place = "";
        for (StackTraceElement frame : failure.getStackTrace()) {
            if (frame.getClassName().startsWith("dev.repomem.")) {
                place = " at " + frame;
                break;
            }
        }
        return tool + " failed with " + failure.getClass().getName() + place
                + ". This is a bug in repomem. Check whether the call took effect before repeating it.";
    }

    /** Receives the handler that the SDK builds; the real transport lies outside this class. */
    private static final class Transport implements McpStatelessServerTransport {
        private @Nullable McpStatelessServerHandler server;

        @Override
        public void setMcpHandler(McpStatelessServerHandler handler) {
            server = handler;
        }

        @Override
        public List<String> protocolVersions() {
            return REVISIONS;
        }

        @Override
        public Mono<Void> closeGracefully() {
            return Mono.empty();
        }
    }
}
