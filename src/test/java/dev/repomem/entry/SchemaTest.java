package dev.repomem.entry;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SchemaTest {
    @Test
    void theSchemaNamesEveryFieldAndChoice() throws IOException {
        JsonNode fields = new ObjectMapper()
                .readTree(Path.of("docs/entry.schema.json").toFile())
                .get("properties");

        assertThat(fields.fieldNames())
                .toIterable()
                .containsExactlyElementsOf(Arrays.stream(Entry.class.getRecordComponents())
                        .map(field -> field.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT))
                        // The one key of ours among the extras, which only the archive reads.
                        .map(name -> name.equals("extras") ? "source_format" : name)
                        .toList());
        Map.of(
                        "/layer",
                        Layer.values(),
                        "/kind",
                        Kind.values(),
                        "/severity",
                        Severity.values(),
                        "/status",
                        Status.values(),
                        "/session/properties/outcome",
                        Outcome.values())
                .forEach((field, choices) -> assertThat(fields.at(field + "/enum"))
                        .map(JsonNode::asText)
                        .containsExactlyElementsOf(Arrays.stream(choices)
                                .map(choice -> ((Keyword) choice).word())
                                .toList()));
    }
}
