package dev.repomem.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts the chars that a pass reads, which needs no clock. A scan is a fixed number of passes at most. */
class LinearScanTest {
    private static final int SIZE = 4096;
    private static final int LARGE = 300_000;

    @ParameterizedTest
    @MethodSource("dev.repomem.secrets.AwkwardText#units")
    void eightTimesTheTextTakesAboutEightTimesTheReads(String template) {
        String unit = new FakeValues(1).fill(template);

        assertThat(reads(unit, SIZE * 8)).isPositive().isLessThan(reads(unit, SIZE) * 9);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pw ", "pw=", "pw(", "curl -u "})
    void aCrowdOfTellingWordsKeepsToTheBudget(String unit) {
        assertThat(reads(unit, LARGE)).isLessThan(2L * Detector.READS_PER_CHAR * LARGE);
    }

    @Test
    void findsAPlainPasswordBeforeAndAfterSuchACrowd() {
        String sentence = new FakeValues(1).fill("¶The sudo password is ‹word›.¶");
        String text = sentence + "pw ".repeat(LARGE / 3) + sentence;

        assertThat(Detector.scan(text)).hasSize(2);
    }

    @Test
    void readsALongListOfCredentialsToItsEnd() {
        int lines = 30_000;

        assertThat(Detector.scan(new FakeValues(1).fill("pw: ‹word›¶".repeat(lines))))
                .hasSize(lines);
    }

    private static long reads(String unit, int size) {
        Text text = new Text(unit.repeat(size / unit.length()));
        Pass.over(text, Detector.READS_PER_CHAR);
        return text.reads();
    }
}
