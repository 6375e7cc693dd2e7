package dev.repomem.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Counts the chars that a pass reads, which needs no clock. A scan is a fixed number of passes at most. */
class LinearScanTest {
    private static final int SIZE = 4096;

    static Stream<String> awkwardUnits() {
        String begin = "-----BEGIN PRIVATE" + " KEY-----";
        return Stream.of(
                "a",
                "A1",
                " ",
                "\"",
                "@",
                "://",
                "a:b@",
                "a://b:c",
                "pw ",
                "pw=",
                "pw:",
                "pw=\"",
                "pw is ",
                "pw,pw.",
                "key=‹alnum 9›",
                "pw=‹password›",
                "pw:‹hex 9›:",
                "pw ‹word› ",
                "pw is ‹word› ",
                "pw pw pw ‹hex 64› ",
                "token(",
                "<pw>",
                "|pw",
                "|pw|¶|--|¶",
                "|pw|¶",
                "sk-",
                "sk-a.",
                "SG.",
                "ey" + "Jaaaaaaaaaaaa.",
                "gh" + "p_",
                "AK" + "IA‹upper 16› ",
                "curl -u ",
                "mysql ",
                "echo | ",
                "Cookie: a=b; ",
                "密码",
                "://hooks.a/b/c",
                "creds a / ",
                "log in as ",
                begin,
                begin + "¶Comment: a¶",
                begin + "¶‹base64 48›¶",
                "+BEGIN PRIVATE" + " KEY ",
                "PuTTY-User" + "-Key-File-2: ");
    }

    @ParameterizedTest
    @MethodSource("awkwardUnits")
    void eightTimesTheTextTakesAboutEightTimesTheReads(String template) {
        String unit = new FakeValues(1).fill(template);

        assertThat(reads(unit, SIZE * 8)).isPositive().isLessThan(reads(unit, SIZE) * 9);
    }

    private static long reads(String unit, int size) {
        CountedText text = new CountedText(unit.repeat(size / unit.length()));
        Pass.over(text);
        return text.reads;
    }

    private static final class CountedText implements CharSequence {
        private final String text;
        private long reads;

        CountedText(String text) {
            this.text = text;
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public char charAt(int index) {
            reads++;
            return text.charAt(index);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            reads += end - start;
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            reads += text.length();
            return text;
        }
    }
}
