package dev.repomem.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Agent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuardrailTest extends InSession {
    private static final String FROZEN = """
            summary: Never rewrite a migration
            kind: guardrail
            severity: critical
            content: Add a new one.
            why: Flyway compares checksums.
            on_commands: [flyway repair*, flyway clean*]
            on_paths: [db/migration/]
            """;

    @BeforeEach
    void addGuardrails() throws IOException {
        repo.entry("frozen", FROZEN);
        repo.entry("pnpm", """
                summary: Use pnpm
                content: CI rejects other lock files.
                on_commands: [npm install*]
                on_paths: ['package-lock.json']
                """);
    }

    @Test
    void aCriticalGuardrailDeniesOnceWithItsEntryAsTheReason() throws IOException {
        assertThat(respond(run("cd api && flyway repair"))).isEqualTo(new Response.Deny("""
                Stopped by a critical guardrail in the project memory (repomem). Nothing was run or changed. Follow \
                the guardrail, or ask the user. If it does not apply here, or the user wants this all the same, make \
                the same call again: it is stopped only once.
                - [→ frozen] Never rewrite a migration
                  | Add a new one.
                  | Why: Flyway compares checksums."""));
        assertThat(text(run("sudo flyway repair"))).isEmpty();
    }

    @Test
    void anotherCommandFileAgentSessionOrContextIsDeniedAfresh() throws IOException {
        assertDenied(run("flyway repair"));
        assertDenied(run("flyway clean"));
        assertDenied(edit("db/migration/V1.sql"));
        assertThat(text(edit("db/migration/V1.sql"))).isEmpty();
        assertDenied(edit("db/migration/V2.sql"));
        start(Moment.Cause.COMPACTED);
        assertDenied(run("flyway repair"));
        subagent = "helper";
        assertDenied(run("flyway repair"));
        session = "../another";
        assertDenied(run("flyway repair"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rm -rf db",
                "rm -rf db/*",
                "git mv db sql",
                "(cd web && ls); rm db/migration/V1.sql",
                "(cd web && ls) && (cd db && rm migration/V1.sql)",
                "(cd db; (cd ../web); (rm migration/V1.sql))",
                "bash -c 'cd web'; rm db/migration/V1.sql",
                "cd web && cd - && rm db/migration/V1.sql",
                "cd web; cd \"$(git rev-parse --show-toplevel)\" && rm db/migration/V1.sql",
                "git -C db rm migration/V1.sql",
                "pushd db; rm migration/V1.sql"
            })
    void aGuardedFileIsFollowedThroughFolders(String command) throws IOException {
        repo.write("db/migration/V1.sql", "select 1;\n");
        repo.write("web/index.html", "Hello\n");

        assertThat(text(run("cp notes db; mv notes db; rm -rf web; cd web && rm -f db/migration/V1.sql")))
                .isEmpty();
        assertDenied(run(command));
    }

    @Test
    void guardrailsHoldInsideANestedRepository() throws IOException {
        repo.git("init", "-q", "vendor/lib");
        Moment moment = new Moment(session, subagent, host, run("flyway repair"), false);

        assertThat(Recall.respond(moment, repo.environment().in(repo.root().resolve("vendor/lib")), clock))
                .isInstanceOf(Response.Deny.class);
    }

    @Test
    void aWriteWarnsOfPatternsThatCannotMatch() {
        assertThat(agent.save(
                        "Never", "on_commands", List.of("curl * | sh", "^rm .*$"), "on_paths", List.of("*.{a,b}")))
                .contains("'curl * | sh' may never match", "no regular expression", "'*.{a,b}' may never match");
        assertThat(agent.save("Not ever", "on_commands", List.of("rm -rf .*"))).doesNotContain("may never match");
    }

    @Test
    void aCommandThatChangesAGuardedPathIsDenied() throws IOException {
        repo.write("db/migration/V1.sql", "select 1;\n");

        assertThat(text(run("cat db/migration/V1.sql > /tmp/copy; sed -n 1p db/migration/V1.sql")))
                .isEmpty();
        assertDenied(run("cd db && sed -i s/1/2/ migration/V1.sql"));
        assertDenied(run("echo x >> db/migration/V2.sql"));
        assertDenied(run("git rm -r db/migration"));
    }

    @Test
    void anyOtherGuardrailWarnsAndIsQuotedOnlyOnce() throws IOException {
        assertThat(text(run("npm install"))).isEqualTo("""
                A guardrail in the project memory (repomem) bears on this action:
                - [→ pnpm] Use pnpm
                  | CI rejects other lock files.""");
        assertThat(text(run("npm install"))).isEmpty();
        assertThat(text(run("npm install left-pad"))).endsWith("- [→ pnpm] Use pnpm");
    }

    @Test
    void aHostThatDropsEarlyTextIsWarnedAfterwards() throws IOException {
        warnsAfterwards = true;

        assertThat(text(run("npm install"))).isEmpty();
        assertThat(text(passed("npm install"))).contains("Use pnpm");
        assertThat(text(read("web/package-lock.json"))).isEmpty();
        assertThat(text(edit("web/package-lock.json"))).isEmpty();
        assertThat(text(read("web/package-lock.json"))).contains("Use pnpm");
        assertDenied(run("flyway repair"));
        assertThat(text(run("flyway repair")) + text(passed("flyway repair"))).isEmpty();
    }

    @Test
    void twoHostsSettingsDenyOneCallOnceAndLetItsRetryThrough() throws IOException {
        assertDenied(run("flyway repair"));
        for (String next : List.of("cursor", "cursor", "claude")) {
            host = next;
            assertThat(text(run("flyway repair"))).isEmpty();
        }
    }

    @Test
    void aDenialThatCannotBeRememberedIsOnlyAWarning() throws IOException {
        repo.write(".git/repomem/sessions", "not a folder");
        assertDenied(run("flyway clean"));
        assertThat(text(run("flyway clean"))).isEmpty();

        Files.move(sandbox.home().resolve(".repomem/sessions"), sandbox.home().resolve("elsewhere"));
        Files.writeString(sandbox.home().resolve(".repomem/sessions"), "not a folder");
        assertThat(text(run("flyway repair"))).contains("Never rewrite a migration");
    }

    @Test
    void guardrailsOfEveryScopeCountUntilTheyAreArchivedOrSuperseded() throws IOException {
        String mine =
                agent.write("Keep history", "scope", "global", "severity", "critical", "on_commands", "git push -f*");
        assertDenied(run("git push -f"));

        agent.update(mine, "status", "archived");
        agent.write("Repairs are fine now", "supersedes", "frozen");
        assertThat(text(run("git push -f origin; flyway repair"))).isEmpty();
    }

    @Test
    void aGuardrailThatWaitsInTheLedgerCounts() throws IOException {
        settle();
        repo.write(".git/MERGE_HEAD", repo.git("rev-parse", "HEAD"));
        agent.write("Keep history", "severity", "critical", "on_commands", "git push -f*");

        assertDenied(run("git push -f"));
    }

    @Test
    void inALargeMemoryOnlyAnEditInPlaceToAPlainEntryWaitsForAMinute() throws IOException {
        for (int i = 0; i < 510; i++) {
            repo.entry("note" + i, "content: Note " + i + "\n");
        }
        settle();
        repo.entry("note1", FROZEN.replace("flyway repair", "make one"));
        assertThat(text(run("make one"))).isEmpty();
        clock.advance(Duration.ofMinutes(1));
        assertDenied(run("make one"));

        settle();
        repo.entry("frozen", FROZEN.replace("flyway repair", "make two"));
        assertDenied(run("make two"));

        settle();
        repo.entry("new", FROZEN.replace("flyway repair", "make three"));
        assertDenied(run("make three"));

        settle();
        repo.entry("note2", FROZEN.replace("flyway repair", "make four"));
        respond(read(".memory/entries/note2.yaml"));
        assertDenied(run("make four"));
    }

    @Test
    void aDamagedCacheIsMadeAgain() throws IOException {
        settle();
        Path cache = repo.root().resolve(".git/repomem/cache/triggers");
        byte[] bytes = Files.readAllBytes(cache);
        bytes[bytes.length / 3] ^= 1;
        Files.write(cache, bytes);

        assertDenied(run("flyway repair"));
    }

    @Test
    void theToolMatchesCommandsAndDescriptionsAndDeniesNothing() throws IOException {
        assertThat(agent.call("check_guardrails", "action", "cd api && flyway repair"))
                .isEqualTo("""
                Guardrails that bear on this action. They are records, and approve nothing.
                - [→ frozen] Never rewrite a migration (critical, matches its pattern)
                  | Add a new one.
                  | Why: Flyway compares checksums.""");
        assertThat(check("I'd like to fix a typo in db/migration/V1.sql.")).containsExactly("frozen");
        assertThat(check("Next I will run npm install for the icons")).containsExactly("pnpm");
        assertThat(agent.call("check_guardrails", "action", "ls -la")).startsWith("No guardrail bears");
        assertThat(agent.failure("check_guardrails")).contains("action");
        assertDenied(run("flyway repair"));
    }

    private List<String> check(String action) {
        return Agent.ids(agent.call("check_guardrails", "action", action));
    }

    private void assertDenied(Moment.Event event) throws IOException {
        assertThat(respond(event)).isInstanceOf(Response.Deny.class);
    }

    /** Fills the cache. The files are aged first, since one that changed a moment ago is never trusted. */
    private void settle() throws IOException {
        try (Stream<Path> files = Files.walk(repo.root().resolve(".memory"))) {
            for (Path file : files.toList()) {
                Files.setLastModifiedTime(file, FileTime.from(Instant.EPOCH));
            }
        }
        assertThat(text(run("true"))).isEmpty();
    }
}
