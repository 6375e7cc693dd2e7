package dev.repomem.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import dev.repomem.system.UserError;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The hooks' own JSON reading and quoting, with Jackson as the judge. */
class InputTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @Test
    void anyTextSurvivesBothWays() throws IOException {
        int[] alphabet = "\"\\/\b\f\n\r\t\0\037 u0{}[],:aé数😀".codePoints().toArray();
        Random random = new Random(7);
        for (int round = 0; round < 500; round++) {
            StringBuilder letters = new StringBuilder();
            random.ints(round * 4L, 0, alphabet.length).forEach(i -> letters.appendCodePoint(alphabet[i]));
            String text = letters.toString();
            ObjectWriter writer = round % 2 == 0
                    ? JSON.writerWithDefaultPrettyPrinter()
                    : JSON.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);

            Input input =
                    read(writer.writeValueAsString(Map.of(text, Arrays.asList(text, -1.5e-9, true, null, Map.of()))));

            assertThat(input.get(text).items())
                    .as("seed 7, round %d", round)
                    .extracting(item -> item.text())
                    .containsExactly(text, "-1.5E-9", "true", "", "");
            assertThat(JSON.readValue(Answers.quoted(text), String.class)).isEqualTo(text);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{", "{\"a\"}", "{\"a\":}", "{\"a\":1,}", "[1 2]", "\"open", "\"\\x\"", "\"\\u12\"", "nope", "}"
            })
    void whatIsNotJsonIsRefused(String text) {
        assertThatThrownBy(() -> read(text)).isInstanceOf(UserError.class).hasMessageContaining("not valid JSON");
    }

    @Test
    void endlessNestingIsRefused() {
        assertThatThrownBy(() -> read("[".repeat(1_000_000))).isInstanceOf(UserError.class);
    }

    @Test
    @Timeout(60)
    void aValueIsReadWhileItsStreamStaysOpen() throws IOException {
        try (PipedOutputStream host = new PipedOutputStream();
                PipedInputStream in = new PipedInputStream(host)) {
            host.write("\uFEFF{\"cwd\": \"here\"}".getBytes(UTF_8));

            assertThat(Input.read(in).text("cwd")).isEqualTo("here");
        }
    }

    private static Input read(String text) throws IOException {
        return Input.read(new ByteArrayInputStream(text.getBytes(UTF_8)));
    }
}
