package dev.repomem.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.InRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest extends InRepository {
    @BeforeEach
    void writeEntries() throws IOException {
        repo.entry(
                "old1",
                "content: Deploy with care\ncreated: 2025-01-01\ntags: [deploy, prod]\nkind: guardrail\nseverity: critical\n");
        repo.entry(
                "new1",
                "content: Deploy from src/main.py\ncreated: 2026-12-24\ntags: [deploy]\nfiles: [src/main.py]\n");
        repo.entry(
                "log1", "content: Deploy went wrong\ncreated: 2026-06-01\nkind: session\nsession: {outcome: failed}\n");
        repo.entry("idea", "content: Deploy on Fridays\nstatus: proposed\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "tags|Deploy, prod|old1", "kind|guardrail|old1", "severity|critical|old1", "outcome|failed|log1",
                "file|src|new1", "file|./src/main.py|new1", "since|7d|new1", "since|2026-07-01|new1"
            })
    void aFilterNarrowsTheHits(String name, String value, String id) {
        assertThat(agent.search("deploy", name, value)).containsExactly(id);
        assertThat(agent.search("", name, value)).containsExactly(id);
    }

    @Test
    void anEmptyQueryListsTheNewestAndNeverWhatIsOnlyProposed() {
        assertThat(agent.search(" ", "archived", true, "unknown", "ignored")).containsExactly("new1", "log1", "old1");
        assertThat(agent.search("", "limit", "2")).containsExactly("new1", "log1");
    }

    @Test
    void allScopesAreSearchedUnlessNarrowed() {
        String local = agent.write("Deploy from my laptop", "scope", "local");
        String global = agent.write("Deploy small changes", "scope", "global");

        assertThat(agent.search("deploying")).contains(local, global, "old1");
        assertThat(agent.search("deploying", "scope", "local")).containsExactly(local);
    }

    @ParameterizedTest
    @ValueSource(strings = {"C++", "rm -rf", "\"", "tags:deploy AND (", "maximumPoolSize"})
    void aQueryIsText(String query) {
        String id = agent.write("Mind " + query + " here", "summary", "A note");

        assertThat(agent.call("search", "query", query))
                .startsWith("- [→ " + id + "] A note\n  Mind " + query + " here");
    }

    @Test
    void theReplySaysWhenTheLimitLeftEntriesOut() {
        agent.write("Zebras graze at dawn");
        agent.write("Zebras sleep at noon");

        assertThat(agent.call("search", "query", "zebras", "limit", 1))
                .endsWith("The limit of 1 left out lower-ranked entries.");
        assertThat(agent.call("search", "query", "zebras", "limit", 2)).doesNotContain("limit");
        assertThat(agent.call("search", "query", "", "limit", 1)).contains("The limit of 1");
    }

    @Test
    void aHugeQueryIsCutAndBadFiltersAreNamed() {
        assertThat(agent.search("care ".repeat(300_000))).containsExactly("old1");
        assertThat(agent.call("search", "query", "zebra")).startsWith("No entry matches");
        assertThat(agent.failure("search", "limit", 0)).contains("'limit' must be");
        assertThat(agent.failure("search", "since", "01/02/2026")).contains("ambiguous", "Write it as");
    }

    @Test
    void anUnknownSinceIsToldBothForms() {
        assertThat(agent.failure("search", "since", "yesterday")).contains("'since'", "2026-12-25", "7d");
    }

    @Test
    void deletingEveryCacheLosesNothing() throws IOException {
        assertThat(shell().ok("index")).isEqualTo("The index holds 4 entries.\n");
        try (Stream<Path> files = Files.walk(repo.root().resolve(".git/repomem/cache"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.writeString(file, "damaged");
            }
        }

        assertThat(agent.search("care")).containsExactly("old1");
    }
}
