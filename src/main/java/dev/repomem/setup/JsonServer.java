package dev.repomem.setup;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The MCP server's entry in a JSON file. A person's own additions to it, such as {@code env}, stay. */
final class JsonServer implements Piece {
    private static final String ENTRY = "/mcpServers/repomem";

    private final JsonNode ours;

    JsonServer(String source) throws IOException {
        ours = JsonText.parse(source).at(ENTRY);
    }

    /** Returns the words by which the wiring starts the server. */
    static List<String> command() throws IOException {
        return commandOf(new JsonServer(Bundled.text("hooks/mcp.json")).ours);
    }

    /** Judges a server's entry, from whichever format. */
    static State stateOf(JsonNode entry, JsonNode ours) {
        if (entry.isMissingNode()) {
            return State.MISSING;
        }
        return commandOf(entry).equals(commandOf(ours)) ? State.CURRENT : State.ADAPTED;
    }

    @Override
    public String name() {
        return SERVER;
    }

    @Override
    public State stateIn(String text) throws IOException {
        return stateOf(JsonText.parse(text).at(ENTRY), ours);
    }

    @Override
    public String addTo(String text) throws IOException {
        JsonText json = JsonText.parse(text);
        if (isRemote(json.at(ENTRY))) {
            return text;
        }
        return json.at(ENTRY).isObject()
                ? json.set(ENTRY + "/command", ours.path("command"))
                        .set(ENTRY + "/args", ours.path("args"))
                        .text()
                : json.set(ENTRY, ours).text();
    }

    @Override
    public String removeFrom(String text) throws IOException {
        if (stateIn(text) != State.CURRENT) {
            return text;
        }
        JsonText rest = JsonText.parse(text).remove(ENTRY).removeIfEmpty("/mcpServers");
        return rest.at("").isEmpty() ? "" : rest.text();
    }

    /** Cline nests the way to reach a server under {@code transport}. */
    private static boolean isRemote(JsonNode entry) {
        return entry.has("url") || entry.has("httpUrl") || entry.has("transport");
    }

    private static List<String> commandOf(JsonNode entry) {
        JsonNode launch = entry.path("transport").isObject() ? entry.path("transport") : entry;
        List<String> command = new ArrayList<>(List.of(launch.path("command").asText()));
        launch.path("args").forEach(argument -> command.add(argument.asText()));
        return command;
    }
}
