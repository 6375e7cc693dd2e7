package dev.repomem.setup;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Our handlers among a host's hooks. Each event has a list, of handlers (Cursor) or of groups that have such a list
 * under {@code hooks}. An event that runs repomem in a person's own words counts as wired.
 */
final class JsonHooks implements Piece {
    static final String CALL = "repomem hook ";

    private static final String HOOKS = "/hooks";
    private static final String VERSION = "/version";

    private final JsonText ours;
    private final List<String> commands;

    JsonHooks(String source) throws IOException {
        ours = JsonText.parse(source);
        commands = ours.at(HOOKS).findValuesAsText("command");
    }

    @Override
    public String name() {
        return Piece.HOOKS;
    }

    @Override
    public State stateIn(String text) throws IOException {
        JsonText settings = JsonText.parse(text);
        List<String> calls = callsIn(settings.at(HOOKS));
        if (calls.isEmpty()) {
            return State.MISSING;
        }
        return addTo(text).equals(text) ? State.CURRENT : State.OUTDATED;
    }

    @Override
    public String addTo(String text) throws IOException {
        JsonText settings = JsonText.parse(text);
        if (settings.at(VERSION).isMissingNode() && !ours.at(VERSION).isMissingNode()) {
            settings = settings.set(VERSION, ours.at(VERSION));
        }
        for (Map.Entry<String, JsonNode> event : ours.at(HOOKS).properties()) {
            String list = HOOKS + "/" + event.getKey();
            if (holdsOurs(settings.at(list)) && !holdsAll(settings.at(list), event.getValue())) {
                settings = withoutOurs(settings, list);
            }
            if (callsIn(settings.at(list)).isEmpty()) {
                for (JsonNode item : event.getValue()) {
                    settings = settings.append(list, item);
                }
            }
        }
        return settings.text();
    }

    @Override
    public String removeFrom(String text) throws IOException {
        JsonText settings = JsonText.parse(text);
        if (!holdsOurs(settings.at(HOOKS))) {
            return text;
        }
        for (Map.Entry<String, JsonNode> event : ours.at(HOOKS).properties()) {
            String list = HOOKS + "/" + event.getKey();
            if (holdsOurs(settings.at(list))) {
                settings = withoutOurs(settings, list).removeIfEmpty(list);
            }
        }
        settings = settings.removeIfEmpty(HOOKS);
        boolean bare = settings.at("").size() == (settings.at(VERSION).isMissingNode() ? 0 : 1);
        return bare ? "" : settings.text();
    }

    private JsonText withoutOurs(JsonText settings, String list) throws IOException {
        JsonText rest = settings;
        for (int i = settings.at(list).size() - 1; i >= 0; i--) {
            String item = list + "/" + i;
            if (!holdsOurs(rest.at(item))) {
                continue;
            }
            rest = withoutOurs(rest, item + HOOKS);
            if (rest.at(item + HOOKS).isEmpty()) {
                rest = rest.remove(item);
            }
        }
        return rest;
    }

    /** Another matcher or time limit, an earlier release's or a slip, can keep our handler from ever working. */
    private static boolean holdsAll(JsonNode list, JsonNode wanted) {
        return wanted.valueStream().allMatch(item -> list.valueStream().anyMatch(found -> covers(found, item)));
    }

    /** A group may hold other handlers beside ours. */
    private static boolean covers(JsonNode found, JsonNode item) {
        return item.has("hooks")
                ? found.path("matcher").equals(item.path("matcher"))
                        && holdsAll(found.path("hooks"), item.path("hooks"))
                : found.equals(item);
    }

    private boolean holdsOurs(JsonNode node) {
        return callsIn(node).stream().anyMatch(commands::contains);
    }

    private static List<String> callsIn(JsonNode node) {
        return node.findValuesAsText("command").stream()
                .filter(command -> command.contains(CALL))
                .toList();
    }
}
