package dev.repomem.entry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Users have such files in their history, so neither they nor what they mean may ever change. */
class FormatOneTest {
    static final String GUARDRAIL = "2026-12/never-reset-the-staging-database-g7r2m4xq.yaml";
    static final String FACT = "2026-12/staging-is-reset-every-night-p4t8wz1c.yaml";
    static final String SESSION = "2026-12/moved-checkout-to-the-new-api-s9d3k6vb.yaml";
    static final String BY_HAND = "release-day.yml";

    @Test
    void aGuardrailKeepsItsMeaningAndItsBytes() throws IOException {
        assertFrozen(
                GUARDRAIL,
                Entry.builder("g7r2m4xq", "Sales keeps its demo shops in staging.\n\n---\n\tmake restore  # 数据库\n")
                        .summary("Never reset the staging database: it is #1 for demos")
                        .kind(Kind.GUARDRAIL)
                        .tags(List.of("database", "no", "1.10"))
                        .created(Instant.parse("2026-12-25T09:30:00Z"))
                        .why("A reset takes a day to undo.")
                        .apply("Before a migration.\nBefore seeding.")
                        .files(List.of(
                                new Anchor("db/reset.sh", "v1:3f2a91c0d4e1b7a85c60"), new Anchor("db/migrations", "")))
                        .severity(Severity.CRITICAL)
                        .onCommands(List.of("make db-reset*", "* drop table a,b"))
                        .onPaths(List.of("*.sql"))
                        .status(Status.PROPOSED)
                        .supersedes(List.of("p4t8wz1c"))
                        .pinned(true)
                        .confidence(0.85)
                        .source("docs/staging.md")
                        .secrets(List.of("password"))
                        .extras(Map.of(
                                "x-review", new TreeMap<>(Map.of("owners", List.of("data team"), "ticket", "0123")))));
    }

    @Test
    void aLiteFactKeepsItsMeaningAndItsBytes() throws IOException {
        assertFrozen(
                FACT,
                Entry.builder("p4t8wz1c", "Staging is reset every night")
                        .layer(Layer.LITE)
                        .created(Instant.parse("2026-12-01T08:00:00Z"))
                        .severity(Severity.WARNING)
                        .status(Status.ARCHIVED));
    }

    @Test
    void aSessionKeepsItsMeaningAndItsBytes() throws IOException {
        assertFrozen(
                SESSION,
                Entry.builder("s9d3k6vb", "The build printed \u001b[31mFAILED\n twice.")
                        .summary("Moved checkout to the new API")
                        .kind(Kind.SESSION)
                        .created(Instant.parse("2026-12-24T17:05:09.250Z"))
                        .session(new Session(
                                "7c1e-run",
                                "Move checkout",
                                Outcome.PARTIAL,
                                List.of("Timeout: 30 s"),
                                List.of("Raised the pool size"),
                                List.of("Retry refunds,\nthen remove the old client"))));
    }

    @Test
    void aHandWrittenFileKeepsItsMeaning() throws IOException {
        assertThat(EntryReader.read(bytesOf(BY_HAND), BY_HAND))
                .isEqualTo(new Reading.Readable(Entry.builder("release-day", "We release on Tuesdays.\n")
                        .tags(List.of("release", "process"))
                        .kind(Kind.CONVENTION)
                        .created(Instant.parse("2026-12-03T00:00:00Z"))
                        .files(List.of(new Anchor("RELEASING.md", "")))
                        .onCommands(List.of("git tag a,b"))
                        .pinned(true)
                        .build()));
    }

    private static void assertFrozen(String name, Entry.Builder expected) throws IOException {
        assertThat(EntryReader.read(bytesOf(name), name)).isEqualTo(new Reading.Readable(expected.build()));
        assertThat(new String(EntryWriter.write(expected.build()), UTF_8)).isEqualTo(new String(bytesOf(name), UTF_8));
    }

    static byte[] bytesOf(String name) throws IOException {
        try (InputStream file = FormatOneTest.class.getResourceAsStream("/format-1/.memory/entries/" + name)) {
            return file.readAllBytes();
        }
    }
}
