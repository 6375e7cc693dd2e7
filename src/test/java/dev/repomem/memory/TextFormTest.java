package dev.repomem.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextFormTest {
    @Test
    void anyTextComesBackByteForByte() {
        Random random = new Random(7);
        List<String> pieces = List.of("\n", "\r\n", "\r", "a", " ", "é", "数", "😀", "\uFEFF", "\u0085");
        for (int i = 0; i < 2_000; i++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(12), 0, pieces.size()).forEach(piece -> text.append(pieces.get(piece)));
            for (byte[] bytes : List.of(
                    text.toString().getBytes(StandardCharsets.UTF_8),
                    ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16LE),
                    ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16BE))) {
                TextForm.Decoded decoded = TextForm.decode(bytes).orElseThrow();

                assertThat(decoded.text()).doesNotContain("\r");
                assertThat(decoded.form().encode(decoded.text()))
                        .as("text %d", i)
                        .isEqualTo(bytes);
            }
        }
    }

    @Test
    void theWordsArePartOfTheFormat() {
        assertThat(Stream.of("a\n", "a", "a\r\n", "\uFEFFa\n", "\uFEFFa\r\nb\r\nc\nd\r"))
                .map(text -> TextForm.decode(text.getBytes(StandardCharsets.UTF_8))
                        .orElseThrow()
                        .form()
                        .words())
                .containsExactly("", "", "crlf", "utf-8-bom", "utf-8-bom crlf*2 lf*1 cr");
        assertThat(new TextForm("ebcdic crlf*x").encode("a\n")).containsExactly('a', '\n');
    }
}
