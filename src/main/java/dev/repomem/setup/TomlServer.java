package dev.repomem.setup;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.io.IOException;
import java.util.regex.Pattern;

/**
 * The MCP server's table in Codex's settings. Lines are added or cut, so comments stay; the result is then parsed, and
 * refused unless everything else still means what it did.
 */
final class TomlServer implements Piece {
    private static final String SERVERS = "mcp_servers";
    private static final String ENTRY = "/" + SERVERS + "/repomem";
    private static final Pattern OUR_HEADER =
            Pattern.compile("\\[\\s*mcp_servers\\s*\\.\\s*[\"']?repomem[\"']?\\s*[.\\]].*");
    private static final TomlMapper TOML = new TomlMapper();

    private final String table;

    TomlServer(String table) {
        this.table = table;
    }

    static JsonNode parse(String text) throws IOException {
        try {
            return TOML.readTree(text.startsWith("\uFEFF") ? text.substring(1) : text);
        } catch (JsonProcessingException e) {
            JsonLocation place = e.getLocation();
            throw new IOException(
                    "it is not valid TOML" + (place == null ? "" : " at line " + place.getLineNr()) + ": "
                            + e.getOriginalMessage(),
                    e);
        }
    }

    @Override
    public String name() {
        return SERVER;
    }

    @Override
    public State stateIn(String text) throws IOException {
        return JsonServer.stateOf(parse(text).at(ENTRY), parse(table).at(ENTRY));
    }

    @Override
    public String addTo(String text) throws IOException {
        if (stateIn(text) != State.MISSING) {
            return text;
        }
        String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        String gap = text.isEmpty() ? "" : text.endsWith("\n") ? lineEnd : lineEnd + lineEnd;
        return checked(text, text + gap + table.replace("\n", lineEnd), State.CURRENT);
    }

    @Override
    public String removeFrom(String text) throws IOException {
        if (stateIn(text) != State.CURRENT) {
            return text;
        }
        StringBuilder kept = new StringBuilder();
        // Blank lines and comments belong to the line that follows them.
        StringBuilder before = new StringBuilder();
        boolean ours = false;
        for (String line : text.split("(?<=\n)", -1)) {
            String words = line.strip();
            if (words.isEmpty() || words.startsWith("#")) {
                before.append(line);
                continue;
            }
            if (words.startsWith("[")) {
                ours = OUR_HEADER.matcher(words).matches();
            }
            kept.append(ours ? before.toString().replaceFirst("(?m)^\r?\n\\z", "") : before + line);
            before.setLength(0);
        }
        String rest = kept.append(before).toString();
        return checked(text, rest.isBlank() ? "" : rest, State.MISSING);
    }

    private String checked(String before, String after, State wanted) throws IOException {
        String cause = "its " + SERVERS + " is not written as [" + SERVERS + ".NAME] tables";
        try {
            if (stateIn(after) == wanted && withoutOurs(before).equals(withoutOurs(after))) {
                return after;
            }
        } catch (IOException e) {
            throw new IOException(cause, e);
        }
        throw new IOException(cause);
    }

    private static JsonNode withoutOurs(String text) throws IOException {
        JsonNode tree = parse(text);
        if (tree instanceof ObjectNode settings && tree.path(SERVERS) instanceof ObjectNode servers) {
            servers.remove("repomem");
            if (servers.isEmpty()) {
                settings.remove(SERVERS);
            }
        }
        return tree;
    }
}
