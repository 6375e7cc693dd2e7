package dev.repomem.anchor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnchorsTest {
    @ParameterizedTest
    @CsvSource({
        "./lib/db.py, lib/db.py, true",
        "./lib/db.py, lib, true",
        "./lib/, lib/db.py, true",
        "./lib/, library/db.py, false",
        "./, lib, false"
    })
    void aPathWrittenByHandOverlapsWhatItsPlainFormDoes(String anchored, String other, boolean overlaps) {
        assertThat(Anchors.overlap(anchored, other)).isEqualTo(overlaps);
    }
}
