package dev.repomem.benchmark;

import dev.repomem.benchmark.Connection.Call;
import dev.repomem.system.Environment;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** An MCP server with a store of {@code size} notes: how to start it, and how each tool spells the same two jobs. */
record Server(Tool tool, int size, Environment environment, List<String> command) {
    Connection start() throws IOException {
        return Connection.open(environment, command);
    }

    /** Searches for a note, which must be found. */
    Answer find(Connection connection, Note note) throws IOException {
        Call call = switch (tool) {
            case REFERENCE -> new Call("search_nodes", Map.of("query", note.query()));
            case DEVKIT -> new Call("memory_searchKnowledge", Map.of("query", note.query(), "limit", 10));
            default -> Repomem.search(note.query(), 10);
        };
        return connection.call(call).saying(note.summary());
    }

    /** Saves a note, which must be acknowledged and, by repomem, committed. */
    Answer write(Connection connection, Note note) throws IOException {
        return switch (tool) {
            case REFERENCE ->
                connection
                        .call(new Call("create_entities", Map.of("entities", List.of(Peers.entity(note)))))
                        .saying(note.summary());
            case DEVKIT ->
                connection
                        .call(new Call(
                                "memory_storeKnowledge",
                                Map.of("title", note.summary(), "content", note.content(), "tags", note.tags())))
                        .saying("\"success\": true");
            default ->
                connection
                        .call(new Call(
                                "memory_write",
                                Map.of(
                                        "summary", note.summary(),
                                        "content", note.content(),
                                        "tags", note.tags(),
                                        "files", note.files())))
                        .saying(note.summary())
                        .saying("committed")
                        .notSaying("not committed");
        };
    }
}
