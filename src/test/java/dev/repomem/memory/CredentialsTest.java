package dev.repomem.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Agent;
import dev.repomem.testing.Shell;
import dev.repomem.testing.TestRepo;
import dev.repomem.testing.WithForge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CredentialsTest extends WithForge {
    private static final List<String> FIELDS =
            List.of("content", "summary", "tags", "why", "apply", "files", "on_commands", "on_paths");

    private String keep(String content, Object... more) throws IOException {
        if (repo.git("remote").isEmpty()) {
            forge.addRemote(repo, "private");
        }
        return agent.write(content, more);
    }

    private String everythingButGet() throws IOException {
        return String.join(
                "\n",
                shell().ok("context"),
                shell().ok("list", "--json"),
                shell().ok("search", "staging", "--json"),
                agent.call("read_all"),
                agent.call("read_lite", "topics", true),
                agent.call("search", "query", "staging deploy"),
                shell().run("doctor").out(),
                shell().run("check").out(),
                repo.git("log", "--name-only"));
    }

    @ParameterizedTest
    @CsvSource({
        "public, is public",
        "internal, is internal",
        "unknown, is unknown",
        "private offline, is unknown",
        "'', has no remote",
        "private public, acme/public is public"
    })
    void unlessEveryRemoteIsPrivateAValueReachesNoFileThroughAnyField(String remotes, String reason)
            throws IOException {
        for (String remote : remotes.isEmpty() ? new String[0] : remotes.split(" ", -1)) {
            if (remote.equals("offline")) {
                forge.goOffline();
            } else {
                forge.addRemote(repo, remote);
            }
        }
        String id = agent.write("To be updated");

        for (String field : FIELDS) {
            String text = field.equals("tags")
                    ? TOKEN
                    : "Deploy with " + TOKEN + " or https://ci:" + PASSWORD + "@host.test/" + field;
            for (String reply : List.of(
                    agent.call("write", "content", "By " + field, field, text), agent.update(id, field, text))) {
                assertThat(reply)
                        .contains("Credential not kept (github-token", reason, "scope=\"local\"", "\ncommitted ")
                        .doesNotContain(TOKEN, PASSWORD, "trust");
            }
        }

        assertThat(agent.get(id))
                .contains("Deploy with [redacted: github-token] or https://ci:[redacted: password]@host.test");
        shell().ok("index");
        agent.close();
        for (String value : List.of(TOKEN.substring(4, 20), PASSWORD.substring(0, 12))) {
            assertThat(filesHolding(value)).isEmpty();
            assertThat(objectsOf(repo)).contains("[redacted: ").doesNotContainIgnoringCase(value);
        }
    }

    @Test
    void aSummaryCanNameTheValueThatTheContentGives() throws IOException {
        assertThat(agent.save(PASSWORD, "summary", "Staging database password")).contains("not kept (password)");
        assertThat(agent.get(agent.write("4821", "summary", "Door PIN"))).endsWith("[redacted: password]");
        assertThat(agent.save("Steps\nAsk Ops", "summary", "Staging password")).doesNotContain("Credential");
        assertThat(filesHolding(PASSWORD)).isEmpty();

        String id = keep(PASSWORD + "\nIt changes monthly.", "summary", "Password for staging");

        assertThat(agent.get(id)).contains(PASSWORD, "secrets: [password]");
        assertThat(everythingButGet()).doesNotContain(PASSWORD);
    }

    @Test
    void anInvisibleCharDoesNotHideAToken() throws IOException {
        String id = agent.write("Deploy " + TOKEN.substring(0, 8) + "\u200B" + TOKEN.substring(8) + " there");

        assertThat(agent.get(id)).endsWith("Deploy [redacted: github-token] there");
    }

    @Test
    void aPinThatTheFileHoldsByChanceIsNew() throws IOException {
        repo.commit(".memory/entries/door.yaml", "created: 2031-04-05T06:07:08Z\ncontent: Front door\n", "Add");

        assertThat(agent.update("door", "content", "The door PIN is 2031")).contains("not kept (password)");
        assertThat(objectsOf(repo)).doesNotContain("is 2031");
    }

    @Test
    void aPinSurvivesAnOfflineEditButIsNotBroughtBackByChance() throws IOException {
        String id = keep("The alarm PIN is 4821");
        forge.goOffline();

        agent.update(id, "pinned", true);
        assertThat(agent.get(id)).endsWith("is 4821");

        assertThat(agent.update(id, "content", "Ask in ticket 48210")).contains("history still holds");
        assertThat(agent.get(id)).endsWith("Ask in ticket 48210");
    }

    @Test
    void aWriteWithoutACredentialAsksNobody() throws IOException {
        keep("The staging password is in the vault");

        assertThat(forge.wasAsked()).isFalse();
    }

    @Test
    void inAPrivateRepositoryItIsCommittedAndOnlyGetShowsIt() throws IOException {
        forge.addRemote(repo, "private");

        String reply = agent.save(
                "The staging password is " + PASSWORD + "\nType " + PASSWORD + " twice.",
                "why",
                "Deploy with " + TOKEN);

        String id = Agent.ids(reply).get(0);
        assertThat(reply)
                .contains(
                        "password is [redacted: password] Type [redacted: password] twice. (credential)",
                        "Credential kept (github-token, password): github.com/acme/private is private")
                .doesNotContain(PASSWORD);
        assertThat(repo.git("show", "HEAD:" + repo.pathOf(id)))
                .contains(PASSWORD, TOKEN, "secrets: [github-token, password]");
        assertThat(new Shell(sandbox.cloneOf(repo, "clone")).ok("get", id)).contains(PASSWORD, TOKEN);
        assertThat(agent.get(id)).contains(PASSWORD, TOKEN);
        assertThat(everythingButGet())
                .contains("[redacted: password]")
                .doesNotContainIgnoringCase("walrus")
                .doesNotContain(TOKEN);
        assertThat(agent.search("walrus")).isEmpty();
        shell().ok("index");
        assertThat(filesHolding("walrus"))
                .isNotEmpty()
                .allMatch(file -> file.toString().endsWith(".yaml"));
        assertThat(agent.failure("get", "id", TOKEN)).doesNotContain(TOKEN);
    }

    @Test
    void aValueInTheSummaryOrATagMovesIntoTheContent() throws IOException {
        String id = keep(
                "Log in with it, as in " + PASSWORD, "summary", "The staging password is " + PASSWORD, "tags", TOKEN);

        assertThat(repo.read(repo.pathOf(id))).contains("The staging password is [redacted: password]");
        assertThat(shell().json("get", id, "--json").get("content").textValue())
                .contains("password is " + PASSWORD, TOKEN);
        assertThat(everythingButGet()).doesNotContain(PASSWORD).doesNotContainIgnoringCase(TOKEN);
    }

    @Test
    void aTeammateWhoEditsOfflineDestroysNothingAndAddsNothing() throws IOException {
        String id = keep("The staging password is " + PASSWORD);
        TestRepo clone = sandbox.cloneOf(repo, "clone");
        forge.goOffline();
        try (Agent teammate = new Agent(clone)) {
            assertThat(teammate.update(id, "pinned", true)).doesNotContain("Credential");
            teammate.update(id, "content", "Ask first. The staging password is [redacted: password]");
            assertThat(teammate.get(id)).endsWith("Ask first. The staging password is " + PASSWORD);

            assertThat(teammate.update(id, "content", "Staging lets you in on " + PASSWORD + " only", "why", TOKEN))
                    .contains("not kept (github-token)");
            assertThat(teammate.get(id))
                    .contains("in on " + PASSWORD, "secrets: [password]")
                    .doesNotContain(TOKEN);
            assertThat(teammate.call("read_all")).doesNotContain(PASSWORD);
        }
    }

    @Test
    void masksThatCouldBeEitherValueAreRefused() throws IOException {
        String content = "The staging password is " + PASSWORD + "\nThe QA password is Other" + PASSWORD.substring(6);
        String id = keep(content);
        String masked = shell().json("list", "--json").get(0).get("content").textValue();

        assertThat(agent.update(id, "content", masked)).contains("unchanged");
        assertThat(agent.failure("update", "id", id, "content", "The QA password is [redacted: password]"))
                .contains("memory_get");
        assertThat(agent.get(id)).endsWith(content);
    }

    @Test
    void aKeptValueThatIsNotCommittedYetSurvivesAnOfflineEdit() throws IOException {
        repo.git("switch", "--detach");
        String id = keep("Deploy with " + TOKEN);
        forge.goOffline();

        agent.update(id, "tags", "deploy");

        assertThat(agent.get(id)).contains(TOKEN);
    }

    @Test
    void aValueThatAMergeBringsInSurvivesAnOfflineEdit() throws IOException {
        repo.git("switch", "-c", "topic");
        String id = keep("Deploy with " + TOKEN);
        repo.git("switch", "main");
        repo.git("merge", "--no-ff", "--no-commit", "topic");
        forge.goOffline();

        agent.update(id, "tags", "deploy");

        assertThat(agent.get(id)).contains(TOKEN, "[deploy]");
    }

    @Test
    void theLocalScopeKeepsItAndAMoveMakesItNew() throws IOException {
        forge.addRemote(repo, "public");
        String reply = agent.save("Deploy with " + TOKEN, "scope", "local");
        String id = Agent.ids(reply).get(0);
        assertThat(reply).contains("(local) (credential)", "Credential kept (github-token)");
        assertThat(agent.get(id)).contains(TOKEN);
        assertThat(forge.wasAsked()).isFalse();

        assertThat(agent.update(id, "scope", "project"))
                .contains("Credential not kept", "trash")
                .doesNotContain("(credential)");

        assertThat(objectsOf(repo)).doesNotContain(TOKEN);
        assertThat(filesHolding(TOKEN)).singleElement().asString().contains(".git/repomem/trash/");
    }

    @Test
    void theGlobalScopeGoesByItsOwnRemotes() throws IOException {
        forge.addRemote(repo, "private");

        assertThat(agent.save("Deploy with " + TOKEN, "scope", "global")).contains("not kept", "has no remote");
        assertThat(filesHolding(TOKEN)).isEmpty();
    }

    @Test
    void repeatingAWriteFindsItsEntryAndFillsInTheValueOnceThatIsSafe() throws IOException {
        String id = agent.write("Deploy with " + TOKEN);
        assertThat(agent.save("Deploy with " + TOKEN)).contains(id, "unchanged", "not kept");

        assertThat(keep("Deploy with " + TOKEN)).isEqualTo(id);

        assertThat(agent.get(id)).contains(TOKEN);
        assertThat(agent.save("Deploy with " + TOKEN)).contains(id, "unchanged");
    }

    @Test
    void removingAValueSaysThatHistoryStillHoldsIt() throws IOException {
        String edited = keep("Deploy with " + TOKEN);
        String deleted = keep("The staging password is " + PASSWORD);

        assertThat(agent.update(edited, "content", "Deploy with the token in the vault"))
                .contains("history still holds", "rotated")
                .doesNotContain("(credential)");
        assertThat(repo.read(repo.pathOf(edited))).doesNotContain("secrets");
        assertThat(agent.call("delete", "id", deleted))
                .contains("history still holds", "rotated")
                .doesNotContain(PASSWORD);
    }

    @Test
    void aValueWrittenByHandIsMaskedAndAnUpdateDoesNotCommitIt() throws IOException {
        repo.entry(
                "hand",
                "summary: Staging takes " + TOKEN + "\ncontent: Deploy to staging\nx-password: " + PASSWORD + "\n");
        assertThat(everythingButGet())
                .contains("Staging takes [redacted: github-token] (credential)")
                .doesNotContain(TOKEN, PASSWORD);

        assertThat(agent.update("hand", "pinned", true)).contains("not kept (github-token, password)");

        assertThat(objectsOf(repo)).doesNotContain(TOKEN, PASSWORD);
        assertThat(filesHolding(PASSWORD)).singleElement().asString().contains(".git/repomem/trash/");
    }

    @Test
    void aValueInACommentStopsAnUpdateThatWouldCommitIt() throws IOException {
        Path file = repo.entry("hand", "# token " + TOKEN + "\ncontent: Deploy\n");

        assertThat(agent.failure("update", "id", "hand", "pinned", true))
                .contains("in a comment")
                .doesNotContain(TOKEN);

        assertThat(filesHolding(TOKEN)).containsExactly(file);
    }

    @Test
    void aMarkedEntryWhoseValueCannotBeFoundIsHiddenWhole() throws IOException {
        repo.commit(
                ".memory/entries/newer.yaml",
                "summary: Staging door\ncontent: Staging opens to sesame\nsecrets: [door-word]\n",
                "Add");

        assertThat(everythingButGet()).contains("Staging door (credential)").doesNotContain("sesame");
        agent.update("newer", "pinned", true);
        assertThat(agent.failure("update", "id", "newer", "content", "[redacted: door-word]!"))
                .contains("destroy");
        assertThat(agent.get("newer")).contains("sesame", "secrets: [door-word]");
    }

    @Test
    void onlyAPersonGrantsTrustAndEvidenceBeatsIt() throws IOException {
        forge.addRemote(repo, "unknown");
        repo.write(".memory/config.yaml", "trusted_remotes: [github.com]\n");
        assertThat(shell().withInput("y\n").run("trust").err()).contains("Only a person at a terminal");
        assertThat(shell().atTerminal().withInput("\n").run("trust").code()).isEqualTo(1);
        assertThat(agent.failure("write", "content", TOKEN, "trusted_remotes", "github.com"))
                .contains("Unknown argument");
        assertThat(agent.save("One " + TOKEN)).contains("not kept");

        shell().atTerminal().withInput("y\n").ok("trust");
        assertThat(agent.save("Two " + TOKEN)).contains("Credential kept");
        shell().ok("trust", "--revoke");
        assertThat(agent.save("Three " + TOKEN)).contains("not kept");
        Files.writeString(
                Files.createDirectories(sandbox.home().resolve(".repomem")).resolve("config.yaml"),
                "trusted_remotes: [github.com/acme]\n");
        assertThat(agent.save("Four " + TOKEN)).contains("Credential kept");

        forge.addRemote(repo, "public");
        assertThat(shell().atTerminal().withInput("y\n").run("trust").err())
                .contains("Not trusted: github.com/acme/public is public");
        assertThat(agent.save("Five " + TOKEN)).contains("not kept");
    }
}
