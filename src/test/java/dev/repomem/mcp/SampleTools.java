package dev.repomem.mcp;

import static dev.repomem.mcp.ToolDefinition.Type.BOOLEAN;
import static dev.repomem.mcp.ToolDefinition.Type.INTEGER;
import static dev.repomem.mcp.ToolDefinition.Type.NUMBER;
import static dev.repomem.mcp.ToolDefinition.Type.TEXT;
import static dev.repomem.mcp.ToolDefinition.Type.TEXT_LIST;

import dev.repomem.mcp.ToolDefinition.Effect;
import dev.repomem.mcp.ToolDefinition.Parameter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Tools that show what reached them, and that a test can hold up. */
final class SampleTools implements Toolbox {
    final Semaphore gate = new Semaphore(0);
    final AtomicInteger calls = new AtomicInteger();

    /** Serves on the standard streams. A held call goes on a moment after the JVM is told to end. */
    public static void main(String[] arguments) throws IOException {
        SampleTools tools = new SampleTools();
        Executor later = CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> later.execute(tools.gate::release)));
        StdioServer.serve(tools, "1.2.3", System.in, System.out);
    }

    @Override
    public String instructions() {
        return "Try the tools.";
    }

    @Override
    public List<ToolDefinition> definitions() {
        return List.of(
                new ToolDefinition(
                                "echo",
                                "Repeats.",
                                List.of(
                                        new Parameter("text", TEXT, "What to say.", true, List.of()),
                                        new Parameter("tone", TEXT, "", false, List.of("dry", "warm")),
                                        new Parameter("to", TEXT_LIST, "Whom.", false, List.of("me", "you")),
                                        new Parameter("times", INTEGER, "", false, List.of()),
                                        new Parameter("volume", NUMBER, "", false, List.of()),
                                        new Parameter("refuse", BOOLEAN, "", false, List.of())),
                                Effect.READS)
                        .alwaysLoaded(),
                new ToolDefinition("roots", "Lists.", List.of(), Effect.READS),
                new ToolDefinition("hold", "Waits.", List.of(), Effect.ADDS),
                new ToolDefinition("crash", "Throws.", List.of(), Effect.CHANGES));
    }

    @Override
    public ToolReply call(String name, Map<String, Object> arguments, Supplier<List<Path>> roots) {
        calls.incrementAndGet();
        return switch (name) {
            case "echo" ->
                new ToolReply(
                        String.valueOf(arguments.getOrDefault("text", arguments)), arguments.containsKey("refuse"));
            case "roots" -> new ToolReply(roots.get().toString(), false);
            case "hold" -> hold(arguments);
            default -> {
                if (arguments.containsKey("fatally")) {
                    throw new StackOverflowError();
                }
                throw new IllegalStateException("hunter2");
            }
        };
    }

    private ToolReply hold(Map<String, Object> arguments) {
        if (arguments.containsKey("announce")) {
            System.err.println("holding");
        }
        gate.acquireUninterruptibly();
        return new ToolReply("released", false);
    }
}
