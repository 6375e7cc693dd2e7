package dev.repomem.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTextTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final JsonNode VALUE = JSON.createObjectNode().put("on", true);

    @Test
    void aNewMemberIsIndentedLikeItsNeighboursAndNothingElseChanges() throws IOException {
        String before = "\uFEFF{\r\n\t\"z\" : 1.10,\r\n\t\"a\": [1e5, \"\\u00e9\"]\r\n}";

        assertThat(JsonText.parse(before).set("/new", VALUE).text())
                .isEqualTo("\uFEFF{\r\n\t\"z\" : 1.10,\r\n\t\"a\": [1e5, \"\\u00e9\"],\r\n"
                        + "\t\"new\": {\r\n\t\t\"on\": true\r\n\t}\r\n}");
    }

    @Test
    void aFileOnOneLineStaysOnOneLine() throws IOException {
        assertThat(JsonText.parse("{\"list\":[0]}").append("/list", VALUE).text())
                .isEqualTo("{\"list\":[0, {\"on\":true}]}");
    }

    @Test
    void blankTextGrowsTheObjectsAboveAValue() throws IOException {
        assertThat(JsonText.parse(" \n").append("/a/b", VALUE).text()).isEqualTo("""
                {
                  "a": {
                    "b": [
                      {
                        "on": true
                      }
                    ]
                  }
                }
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a": 1,}          | not valid JSON at line 1
            {"a": 1} // note   | not valid JSON at line 1
            {"a": 1, "a": 2}   | Duplicate field 'a'
            {} {}              | Trailing token
            []                 | does not hold a JSON object
            {"a": "text"}      | /a is not an object
            {"a": {"b": null}} | /a/b is not a list
            """)
    void textThatCannotBeEditedSafelyIsRefusedWithItsCause(String text, String cause) {
        assertThatIOException()
                .isThrownBy(() -> JsonText.parse(text).append("/a/b", VALUE))
                .withMessageContaining(cause);
    }

    @Test
    void editingAnyDocumentGivesWhatEditingItsTreeGives() throws IOException {
        long seed = Long.getLong("seed", 20261225);
        Random random = new Random(seed);
        for (int i = 0; i < 300; i++) {
            // Past 32,768 characters the parser reads through a buffer, and its offsets must still hold.
            String padding = i % 30 == 0 ? " ".repeat(32_750 + random.nextInt(4000)) : "";
            String text = padding + object(random, 3);
            String key = "k" + random.nextInt(4);
            ObjectNode expected = (ObjectNode) JSON.readTree(text);
            expected.set(key, VALUE);

            String edited = JsonText.parse(text).set("/" + key, VALUE).text();

            assertThat(JSON.readTree(edited).toString())
                    .as("seed %d: %s", seed, text.strip())
                    .isEqualTo(expected.toString());
            expected.remove(key);
            assertThat(JSON.readTree(JsonText.parse(edited).remove("/" + key).text())
                            .toString())
                    .as("seed %d: %s", seed, text.strip())
                    .isEqualTo(expected.toString());
        }
    }

    private static String object(Random random, int depth) {
        StringJoiner members = new StringJoiner(",", "{" + space(random), "}");
        for (int i = 0, count = random.nextInt(4); i < count; i++) {
            members.add("\"k" + i + "\"" + space(random) + ":" + space(random) + value(random, depth) + space(random));
        }
        return members.toString();
    }

    private static String value(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 1 : 3)) {
            case 0 -> pick(random, List.of("1.10", "-7", "null", "true", "\"}]\\\"😀\"", "\"\"", "[]"));
            case 1 -> "[" + value(random, depth - 1) + space(random) + "]";
            default -> object(random, depth - 1);
        };
    }

    private static String space(Random random) {
        return pick(random, List.of("", " ", "\n  ", "\r\n\t"));
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
