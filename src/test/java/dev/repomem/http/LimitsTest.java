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
        Load.Share large = load.admit("a", 1 << 20).orElseThrow();

        assertThat(load.admit("b", 1 << 19)).isEmpty();
        assertThat(load.admit("a", 100)).isPresent();
        assertThat(load.admit("a", 100)).isEmpty();
        assertThat(load.admit("b", 100)).isPresent();
        large.close();
        assertThat(load.admit("a", 1 << 20)).isPresent();
    }
}
