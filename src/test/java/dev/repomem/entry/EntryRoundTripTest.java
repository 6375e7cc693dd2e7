package dev.repomem.entry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EntryRoundTripTest {
    @Test
    void anyTextInAnyFieldComesBackExactly() {
        for (long seed = RandomEntries.SEED; seed < RandomEntries.SEED + 2000; seed++) {
            Entry entry = new RandomEntries(seed).entry();
            byte[] file = EntryWriter.write(entry);

            assertThat(EntryReader.read(file, "a.yaml"))
                    .as("seed %d:%n%s", seed, new String(file, UTF_8))
                    .isEqualTo(new Reading.Readable(entry));
        }
    }
}
