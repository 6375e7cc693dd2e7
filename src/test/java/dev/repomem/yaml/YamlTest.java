package dev.repomem.yaml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class YamlTest {
    @Test
    void valuesAreTextAndKnowTheirLines() throws YamlException {
        assertThat(read("# note\nz: off\nlist:\n  - 0123\n  -\nnone: ~\n").fields())
                .containsExactly(
                        Map.entry("z", new Node.Text("off", 2)),
                        Map.entry("list", new Node.Items(List.of(new Node.Text("0123", 4), new Node.Nothing(5)), 3)),
                        Map.entry("none", new Node.Nothing(6)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\uFEFF", "# only a comment", "---\n", "{}"})
    void anEmptyDocumentHasNoFields(String file) throws YamlException {
        assertThat(read(file).fields()).isEmpty();
    }

    @Test
    void twentyLevelsAreAllowed() throws YamlException {
        assertThat(read("a: " + "[".repeat(19) + "]".repeat(19)).fields()).containsOnlyKeys("a");
    }

    @Test
    void aLongLineOfSurrogatePairsReadsWhole() throws YamlException {
        String text = "😀".repeat(200_000);

        assertThat(read("a: " + text).plain()).isEqualTo(Map.of("a", text));
    }

    @Test
    void aKeyTooLongToStandBareIsStillWritten() throws YamlException {
        Map<String, Object> fields = Map.of("k".repeat(2000), List.of("v"));

        assertThat(read(new YamlWriter(new Schema(List.of(), Set.of())).write(fields))
                        .plain())
                .isEqualTo(fields);
    }

    @Test
    void aLegacyEncodingIsRefusedAtItsLine() {
        assertRefused("a: b\nc: café\n".getBytes(ISO_8859_1), 2, "not valid UTF-8");
    }

    @Test
    void aFileOverTheLimitIsRefused() {
        assertRefused(new byte[(1 << 20) + 1], 1, "limit of 1 MiB");
    }

    @Test
    void aListIsNoDocument() {
        assertRefused("\n- a\n".getBytes(UTF_8), 2, "'key: value' lines");
    }

    private static void assertRefused(byte[] file, int line, String cause) {
        assertThatThrownBy(() -> Yaml.read(file))
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        YamlException.class, e -> assertThat(e.line()).isEqualTo(line));
    }

    private static Node.Fields read(String file) throws YamlException {
        return Yaml.read(file.getBytes(UTF_8));
    }
}
