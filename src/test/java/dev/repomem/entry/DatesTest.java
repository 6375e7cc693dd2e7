package dev.repomem.entry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repomem.system.UserError;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-12-25T09:30:00Z",
                "2026-12-25t09:30:00.000z",
                "2026-12-25 09:30",
                "2026-12-25 9:30:00 UTC",
                "2026-12-25T10:30:00+01:00",
                "2026-12-25 04:30:00 -5",
                "2026-12-25 15:00:00 +0530",
                "20261225T093000Z",
                "Fri, 25 Dec 2026 09:30:00 GMT",
                "Fri Dec 25 10:30:00 2026 +0100",
                "Fri Dec 25 09:30:00 UTC 2026",
                "Fri Dec 25 2026 10:30:00 GMT+0100 (Central European Time)",
                "12/25/2026 9:30 AM",
                "25.12.2026, 09:30",
                "December 25, 2026 at 9:30\u202Fa.m.",
                "2026-12-24 9:30 PM -12:00",
                "1798191000",
                "1798191000000"
            })
    void readsATime(String text) {
        assertThat(Dates.parse(text)).hasToString("2026-12-25T09:30:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-08-25",
                " 2026/8/25 ",
                "2026.08.25",
                "20260825",
                "25/08/2026",
                "8/25/2026",
                "25-Aug-2026",
                "25th of August 2026",
                "Tuesday, Aug. 25, 2026",
                "2026年8月25日",
                "2026-08-25 12:00 am"
            })
    void aDayStartsAtMidnightUtc(String text) {
        assertThat(Dates.parse(text)).hasToString("2026-08-25T00:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({
        "01/02/2024, ambiguous",
        "1.2.2024 10:00, ambiguous",
        "2026-02-30, no such day",
        "2026-12-25T25:00:00Z, no such day or time",
        "25/12/26, known form",
        "2026-12-25 09:30 CST, known form",
        "25 Ju 2026, known form",
        "yesterday, known form",
        "'', known form"
    })
    void refusesToGuess(String text, String problem) {
        assertThatThrownBy(() -> Dates.parse(text))
                .isInstanceOf(UserError.class)
                .hasMessageContaining(problem);
    }
}
