package dev.repomem.exchange;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.repomem.system.Plural;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the objects in a file of JSON Lines, in a JSON array, or in one JSON object. */
final class JsonRecords {
    private static final int BROKEN_LINES_NAMED = 20;
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    private JsonRecords() {}

    /** An object, and the line where it or its array starts. */
    record Item(int line, Map<?, ?> fields) {}

    static Optional<Object> parse(String text) {
        try {
            return Optional.ofNullable(JSON.readerFor(Object.class)
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readValue(text));
        } catch (IOException invalid) {
            return Optional.empty();
        }
    }

    /** A broken line hides no other. The parser's own message is never shown, since it quotes the text. */
    static List<Item> in(Source source, Harvest harvest) {
        List<Item> items = new ArrayList<>();
        int line = 1;
        try (JsonParser parser = JSON.createParser(source.text())) {
            try {
                while (parser.nextToken() != null) {
                    collect(parser.currentTokenLocation().getLineNr(), JSON.readValue(parser, Object.class), items);
                }
                return items;
            } finally {
                line = parser.currentLocation().getLineNr();
            }
        } catch (IOException invalid) {
            return byLine(source, line, harvest);
        }
    }

    private static List<Item> byLine(Source source, int firstFault, Harvest harvest) {
        List<Item> items = new ArrayList<>();
        List<Integer> broken = new ArrayList<>();
        String[] lines = source.text().split("\n", -1);
        for (int i = 0; i < lines.length; i++) {
            String text = Titles.trim(lines[i], " \t,\uFEFF");
            Optional<Object> value = text.startsWith("{") ? parse(text) : Optional.empty();
            if (value.isPresent()) {
                collect(i + 1, value.get(), items);
            } else if (!text.isEmpty()) {
                broken.add(i + 1);
            }
        }
        if (items.isEmpty()) {
            harvest.skip(source, firstFault, "the file is not valid JSON");
            return items;
        }
        broken.stream()
                .limit(BROKEN_LINES_NAMED)
                .forEach(line -> harvest.skip(source, line, "the line is not valid JSON"));
        if (broken.size() > BROKEN_LINES_NAMED) {
            harvest.skip(source, 0, Plural.of(broken.size() - BROKEN_LINES_NAMED, "more line") + " not valid JSON");
        }
        return items;
    }

    private static void collect(int line, @Nullable Object value, List<Item> items) {
        for (Object item : Values.items(value)) {
            items.add(new Item(line, item instanceof Map<?, ?> fields ? fields : Map.of()));
        }
    }
}
