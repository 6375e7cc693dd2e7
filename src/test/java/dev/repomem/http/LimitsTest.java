package dev.repomem.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.TestClock;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class LimitsTest {
    @Test
    void aKeyGetsItsMinuteAtOnceAndThenWaits() {
        // The clock moves a second at each request.
        TestClock clock = new TestClock();
        RateLimit limit = new RateLimit(2, clock);

        assertThat(limit.take("a")).isEmpty();
        assertThat(limit.take("a")).isEmpty();
        assertThat(limit.take("a")).contains(Duration.ofSeconds(28));
        assertThat(limit.take("b")).isEmpty();
        clock.advance(Duration.ofSeconds(26));
        assertThat(limit.take("a")).isEmpty();
        assertThat(limit.take("a")).isPresent();
    }

    @Test
    void aClockThatIsSetBackLocksNobodyOut() {
        TestClock clock = new TestClock();
        RateLimit limit = new RateLimit(2, clock);
        assertThat(limit.take("a")).isEmpty();

        clock.advance(Duration.ofHours(-1));

        assertThat(limit.take("a")).isEmpty();
    }

    @Test
    void oneKeyCannotTakeAllTheRoom() {
        Load load = new Load(2, 1 << 20);
        Load.Share large = load.admit("a").orElseThrow();
        Load.Share other = load.admit("b").orElseThrow();

        assertThat(large.reserve(1 << 20)).isTrue();
        assertThat(other.reserve(1 << 19)).isFalse();
        assertThat(other.reserve(100)).isTrue();
        assertThat(load.admit("a")).isPresent();
        assertThat(load.admit("a")).isEmpty();
        large.close();
        assertThat(load.admit("a").orElseThrow().reserve(1 << 20)).isTrue();
    }
}
