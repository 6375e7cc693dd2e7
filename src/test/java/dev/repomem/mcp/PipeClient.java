package dev.repomem.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** The client's end of a server that runs in this process, over the operating system's pipes. */
final class PipeClient implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();

    private final Pipe requests = Pipe.open();
    private final Pipe replies = Pipe.open();
    private final BufferedReader lines = new BufferedReader(Channels.newReader(replies.source(), UTF_8));
    private final FutureTask<Void> server;

    PipeClient(Toolbox toolbox) throws IOException {
        server = new FutureTask<>(() -> {
            try (OutputStream out = Channels.newOutputStream(replies.sink())) {
                StdioServer.serve(toolbox, "1.2.3", Channels.newInputStream(requests.source()), out);
            }
            return null;
        });
        new Thread(server).start();
    }

    /** Returns a request; single quotes in the parameters stand for double ones, here and below. */
    static String request(Object id, String method, String params) {
        return "{'jsonrpc':'2.0','id':%s,'method':'%s','params':%s}"
                .formatted(id, method, params)
                .replace('\'', '"');
    }

    static String call(Object id, String tool, String arguments) {
        return request(id, "tools/call", "{'name':'" + tool + "','arguments':" + arguments + "}");
    }

    static String notification(String name) {
        return "{'jsonrpc':'2.0','method':'notifications/" + name + "'}";
    }

    static JsonNode json(String text) throws IOException {
        return JSON.readTree(text.replace('\'', '"'));
    }

    static String textOf(JsonNode reply) {
        return reply.at("/result/content/0/text").asText();
    }

    void send(String line) throws IOException {
        sendBytes((line.replace('\'', '"') + "\n").getBytes(UTF_8));
    }

    void sendBytes(byte[] bytes) throws IOException {
        ByteBuffer rest = ByteBuffer.wrap(bytes);
        while (rest.hasRemaining()) {
            requests.sink().write(rest);
        }
    }

    JsonNode receive() throws IOException {
        return JSON.readTree(lines.readLine());
    }

    JsonNode ask(String line) throws IOException {
        send(line);
        return receive();
    }

    /** Closes the server's input, and returns all that it has yet to say. */
    List<JsonNode> finish() throws IOException {
        requests.sink().close();
        List<JsonNode> rest = new ArrayList<>();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            rest.add(JSON.readTree(line));
        }
        return rest;
    }

    void stopListening() throws IOException {
        replies.source().close();
    }

    Future<Void> server() {
        return server;
    }

    @Override
    public void close() throws IOException {
        requests.sink().close();
        requests.source().close();
        replies.source().close();
    }
}
