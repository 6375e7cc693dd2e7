package dev.repomem.hosting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.repomem.git.Git;
import dev.repomem.git.WorkTree;
import dev.repomem.mcp.HostedTools;
import dev.repomem.mcp.MemoryTools;
import dev.repomem.mcp.Toolbox;
import dev.repomem.secrets.Trust;
import dev.repomem.system.Subprocess;
import dev.repomem.system.UserError;
import dev.repomem.testing.NeedsDatabase;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.TestDatabase;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClonesTest extends WithRemote {
    private static final String SECRET = "Zk8" + "qW3vTn7Lp2Xr";

    @Test
    void aRejectedPushIsMadeAgainOnTheNewTip() throws IOException {
        Files.writeString(sandbox.home().resolve(".gitconfig"), "[user]\nuseConfigOnly = true\n");
        person.git("config", "user.name", "Test User");
        person.git("config", "user.email", "user@example.test");
        Server server = serve("");
        personPushes("theirs", "content: From a clone\n");

        var done = server.write("Seed after migrating");

        assertThat(done.notes()).containsExactly("pushed to main as " + remote.git("rev-parse", "--short=7", "main"));
        assertThat(remote.git("log", "--format=%s|%an|%cn").lines())
                .containsExactly(
                        "chore(memory): add Seed after migrating|Zoë Caller|repomem",
                        "Edit theirs|Test User|Test User",
                        "Start|Test User|Test User");
        assertThat(server.ids()).containsExactlyInAnyOrder("theirs", done.value());
    }

    @Test
    void aConflictKeepsBothVersions() throws IOException {
        personPushes("port", "id: port\ncontent: The port is 80\n");
        Server server = serve("");
        personPushes("port", "id: port\ncontent: The port is 443\n");

        assertThat(server.update("port", "content", "The port is 8080").notes().toString())
                .contains("pushed to main", "both changes are kept");
        assertThat(remote.git("show", "main:.memory/entries/port.yaml")).contains("is 443", "is 8080");
    }

    @Test
    void aWriteOutlivesAnOutageAndARestart() throws Exception {
        Server server = serve("");
        String id = whileDown(() -> {
            var done = server.write("Kept through an outage");
            assertThat(done.notes().toString())
                    .contains("not pushed yet: the remote cannot be reached")
                    .doesNotContain(sandbox.root().toString());
            server.close();
            try (Server restarted = start("server", "")) {
                assertThat(restarted.ids()).containsExactly(done.value());
            }
            return done.value();
        });
        personPushes("theirs", "content: From a clone\n");

        start("server", "").fetch();

        assertThat(subjects("main"))
                .containsExactly("chore(memory): add Kept through an outage", "Edit theirs", "Start");
        assertThat(filesOn("main")).contains(id);
    }

    @Test
    void aRefusedPushSaysSoAndGoesOutLater() throws IOException {
        Server server = serve("");
        Path hook = remote.root().resolve("hooks/pre-receive");
        Sandbox.script(hook, "echo pull requests only >&2; exit 1");

        assertThat(server.write("Refused at first").notes().toString())
                .contains("not pushed yet: the remote did not take");
        server.write("Behind it");
        server.fetch();
        assertThat(log)
                .filteredOn(line -> line.startsWith("push_refused"))
                .singleElement()
                .asString()
                .contains("pull requests only");

        Files.delete(hook);
        server.fetch();
        assertThat(subjects("main")).hasSize(3);
    }

    @Test
    void aPushThatSucceedsWithoutSayingSoIsNotRepeated() throws IOException {
        Path git = Subprocess.find(person.environment(), "git").orElseThrow();
        Server server = serve("");
        sandbox.standIn("git", "[ $1 = push ] || exec " + git + " \"$@\"\n" + git + " \"$@\"; exit 1");

        assertThat(server.write("Only once").notes().toString()).startsWith("[pushed to main");
        assertThat(subjects("main")).hasSize(2);
    }

    @Test
    void whatAForcedPushRemovedIsNotBroughtBack() throws IOException {
        personPushes("purged", "content: Should never have been here\n");
        Server server = serve("");
        person.git("push", "--force", "origin", "HEAD~:main");

        String id = server.write("After the purge").value();

        assertThat(subjects("main")).containsExactly("chore(memory): add After the purge", "Start");
        assertThat(server.ids()).containsExactly(id);
    }

    @Test
    void aReviewBranchFollowsTheDefaultBranchThroughASquashAndItsDeletion() throws IOException {
        Server server = serve("review_branch: " + REVIEW + "\n");
        String id = server.write("Proposed").value();
        assertThat(subjects("main")).containsExactly("Start");
        assertThat(subjects(REVIEW)).containsExactly("chore(memory): add Proposed", "Start");

        person.git("fetch");
        person.git("merge", "--squash", "origin/" + REVIEW);
        person.git("commit", "-m", "Squash");
        person.git("rm", person.pathOf(id));
        personPushes("theirs", "content: From a clone\n");
        person.git("commit", "-m", "Delete it again");
        person.git("push");
        server.fetch();
        assertThat(server.ids()).containsExactly("theirs");
        assertThat(subjects(REVIEW)).as("a fetch alone pushes nothing").hasSize(2);

        String turnedDown = server.write("Turned down").value();
        assertThat(remote.git("diff", "--name-only", "main..." + REVIEW))
                .endsWith(turnedDown + ".yaml")
                .hasLineCount(1);

        remote.git("branch", "-D", REVIEW);
        String last = server.write("A new start").value();
        assertThat(remote.git("log", "--format=%s", "main.." + REVIEW)).isEqualTo("chore(memory): add A new start");
        assertThat(server.ids()).containsExactlyInAnyOrder("theirs", last);
    }

    @Test
    void codeThatConflictsOnTheReviewBranchIsKeptBesideTheServedVersion() throws IOException {
        Server server = serve("review_branch: " + REVIEW + "\n");
        server.write("Proposed");
        person.git("fetch");
        person.git("switch", REVIEW);
        person.commit("notes.md", "On the review branch\n", "Add notes");
        person.git("push");
        person.git("switch", "main");
        person.commit("notes.md", "On main\n", "Add other notes");
        person.git("push");

        server.write("Later");

        String copy = "notes-" + person.git("rev-parse", "--short=7", REVIEW + ":notes.md") + ".md";
        assertThat(remote.git("show", REVIEW + ":notes.md")).isEqualTo("On main");
        assertThat(remote.git("show", REVIEW + ":" + copy)).isEqualTo("On the review branch");
        assertThat(filesOn("main")).doesNotContain(copy);
    }

    @Test
    void anEntryThatAnotherReplicaHasJustSavedKeepsItsOneId() throws IOException {
        Server one = serve("");
        Server two = start("two", "");
        two.ids();

        String id = one.write("Said twice").value();

        assertThat(two.write("Said twice").value()).isEqualTo(id);
        assertThat(two.ids()).containsExactly(id);
        assertThat(subjects("main")).hasSize(2);
    }

    @Test
    void anIdThatAReplyHasNamedIsNeverDropped() throws Exception {
        Server one = serve("");
        Server two = start("two", "");
        two.ids();
        String first = one.write("Said twice").value();
        String second = whileDown(() -> {
            try (two) {
                return two.write("Said twice").value();
            }
        });

        start("two", "").fetch();

        assertThat(filesOn("main")).contains(first, second);
    }

    @Test
    void aWriteThatGotNoAnswerGivesWayToItsRepetitionWhateverElseWasPromised() throws Exception {
        Server one = serve("");
        Server two = start("two", "");
        two.ids();
        String repeated = two.write("Said twice").value();
        String promised = whileDown(() -> {
            try (one) {
                assertThatThrownBy(() -> one.writeAndFail("Said twice")).hasMessage("cut off");
                return one.write("Promised").value();
            }
        });

        Server restarted = start("server", "");
        restarted.fetch();

        assertThat(restarted.ids()).containsExactlyInAnyOrder(repeated, promised);
        assertThat(subjects("main")).hasSize(3);
    }

    @Test
    void losingManyRacesIsNoRefusal() throws IOException {
        Path git = Subprocess.find(person.environment(), "git").orElseThrow();
        Server server = serve("");
        sandbox.standIn("git", """
                if [ $1 = push ] && [ $(%1$s -C %2$s rev-list --count HEAD) -le 9 ]; then
                    %1$s -C %2$s commit -q --allow-empty -m Faster && %1$s -C %2$s push -q
                fi
                exec %1$s "$@"
                """.formatted(git, person.root()));

        server.write("Slow but sure");
        server.fetch();

        assertThat(subjects("main")).hasSize(11).startsWith("chore(memory): add Slow but sure");
        assertThat(log.toString()).doesNotContain("push_refused");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReplayKeepsAuthorsDatesAndMessagesAndSignsIfAsked(boolean signs) throws Exception {
        Path signer = sandbox.root().resolve("signer");
        Sandbox.script(
                signer,
                "cat >/dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2;"
                        + " printf '%s\\n' '-----BEGIN PGP SIGNATURE-----' '-----END PGP SIGNATURE-----'");
        Server server = serve("");
        TestRepo clone = new TestRepo(sandbox, server.folder());
        personPushes("theirs", "content: From a clone\n");
        person.git("config", "--global", "gpg.program", signer.toString());
        person.git("config", "--global", "commit.gpgsign", String.valueOf(signs));
        String format = "--format=%an|%ae|%ai|%B";
        String before = whileDown(() -> {
            server.write("Zuerst größer");
            server.write("The second");
            return clone.git("log", "-2", format);
        });

        server.fetch();

        assertThat(remote.git("log", "-2", format, "main")).isEqualTo(before);
        assertThat(subjects("main")).hasSize(4);
        assertThat(remote.git("cat-file", "commit", "main~").contains("gpgsig")).isEqualTo(signs);
        remote.git("fsck", "--strict");
    }

    @Test
    void anEntryThatTheTeamRestoresIsNotDeletedAgainByAnOldReview() throws IOException {
        Server server = serve("review_branch: " + REVIEW + "\n");
        String id = server.write("Proposed").value();
        assertThat(new TestRepo(sandbox, server.folder()).git("log", "HEAD", "--not", "--remotes", "--no-merges"))
                .as("the writes that are not pushed")
                .isEmpty();
        person.git("fetch");
        person.git("merge", "--squash", "origin/" + REVIEW);
        person.git("commit", "-m", "Squash");
        person.git("revert", "--no-edit", "HEAD");
        person.git("push");
        String later = server.write("Later").value();

        person.git("revert", "--no-edit", "HEAD");
        person.git("push");
        server.fetch();

        assertThat(server.ids()).containsExactlyInAnyOrder(id, later);
    }

    @Test
    void aRestartIsAnnouncedThoughAllThatIsLeftIsHeldBack() throws Exception {
        Server server = serve("");
        server.close();
        new TestRepo(sandbox, server.folder())
                .commit(".memory/entries/db.yaml", "content: The database password is " + SECRET + "\n", "Add db");
        Counted replicas = new Counted();

        start("server", "projects: [shop.git]", replicas).fetch();

        assertThat(log.toString()).contains("held_back");
        assertThat(replicas.pushes()).hasValue(1);
    }

    @Test
    void aReplicaThatIsBehindSaysSoWhenItLacksAnEntry() throws Exception {
        Counted replicas = new Counted();
        Server one = start("one", "projects: [shop.git]", replicas);
        Server two = start("two", "projects: [shop.git]", replicas);
        two.fetch();
        String id = one.write("Written at one").value();

        UserError error = whileDown(() -> catchThrowableOfType(UserError.class, () -> two.delete(id)));

        assertThat(error.hint().orElseThrow()).contains("The newest changes may be missing");
    }

    @Test
    void aSearchOfEveryProjectSaysThatOneIsBehind() throws Exception {
        Counted replicas = new Counted();
        Server one = start("one", "projects: [shop.git]", replicas);
        Server two = start("two", "projects: [shop.git]", replicas);
        two.fetch();
        one.write("Written at one");
        Caller caller = new Caller("id", "Ada", "ada@example.test", List.of("shop"), Set.of());

        try (Access access = new Access(
                two.projects(),
                two.project().environment(),
                Clock.systemUTC(),
                Optional.empty(),
                (project, event, detail) -> {})) {
            Toolbox tools = new HostedTools(access, MemoryTools.Offer.ALL).forCaller(caller);

            assertThat(whileDown(() -> tools.call("memory_search", Map.of("project", "*"), List::of))
                            .text())
                    .contains("The newest changes may be missing");
        }
    }

    @Test
    void theOperatorIsToldOfWritesThatGitIgnores() throws IOException {
        person.commit(".gitignore", "*secret*\n", "Ignore secrets");
        person.git("push");
        Server server = serve("");

        String id = server.write("Rotate the secret each month").value();
        server.fetch();
        server.fetch();
        server.close();

        assertThat(filesOn("main")).doesNotContain(id);
        assertThat(log)
                .filteredOn(line -> line.startsWith("held_back"))
                .singleElement()
                .asString()
                .contains("git ignores", id);
        assertThat(log).last().asString().startsWith("not_pushed");

        person.commit(".gitignore", "", "Ignore nothing");
        person.git("push");
        serve("").fetch();
        assertThat(filesOn("main")).contains(id);
    }

    @Test
    void aCredentialWaitsForAPrivateRemoteAndHoldsNothingElseBack() throws Exception {
        Server server = serve("");
        Trust trust = new Trust(new Git(WorkTree.find(server.folder()).orElseThrow(), person.environment()));
        trust.grant();
        String id = whileDown(() -> {
            String kept =
                    server.write("The staging database password is " + SECRET).value();
            trust.revoke();
            return kept;
        });
        server.fetch();

        assertThat(server.write("Harmless").notes().toString()).startsWith("[pushed to main");
        assertThat(filesOn("main")).doesNotContain(id);
        assertThat(log.toString()).contains("held_back", id).doesNotContain(SECRET);

        assertThat(server.update(id, "content", "The password is in the vault")
                        .notes()
                        .toString())
                .startsWith("[pushed");
        assertThat(remote.git("log", "-p", "main")).contains("in the vault").doesNotContain(SECRET);
    }

    @Test
    void aCheckoutThatWasKilledIsFinishedAtTheNextStart() throws IOException {
        Path git = Subprocess.find(person.environment(), "git").orElseThrow();
        Server server = serve("");
        personPushes("theirs", "content: From a clone\n");
        sandbox.standIn(
                "git",
                "[ $1 = checkout ] || exec " + git + " \"$@\"\n"
                        + "touch -t 200001010000 .git/index.lock; echo half > .memory/entries/theirs.yaml; exit 137");
        var done = server.write("Caught in a checkout");
        server.close();
        assertThat(done.notes().toString()).contains("not pushed yet");
        Files.delete(sandbox.root().resolve("stand-ins/git"));

        Server restarted = start("server", "");
        restarted.fetch();

        assertThat(restarted.ids()).containsExactlyInAnyOrder("theirs", done.value());
        assertThat(subjects("main")).containsExactly("chore(memory): add Caught in a checkout", "Edit theirs", "Start");
    }

    @Test
    void aReadDoesNotWaitForARemoteThatHangs() throws Exception {
        Path git = Subprocess.find(person.environment(), "git").orElseThrow();
        Server server = serve("");
        Path gate = sandbox.root().resolve("gate");
        sandbox.standIn(
                "git",
                "[ $1 = ls-remote ] && { touch " + gate + "; while [ -e " + gate + " ]; do sleep 0.02; done; }\n"
                        + "exec " + git + " \"$@\"");
        Thread fetching = new Thread(server::fetch);
        fetching.start();
        while (!Files.exists(gate)) {
            Thread.sleep(5);
        }

        assertThat(server.ids()).isEmpty();

        assertThat(fetching.isAlive()).isTrue();
        Files.delete(sandbox.root().resolve("stand-ins/git"));
        Files.delete(gate);
        fetching.join();
    }

    @Test
    void anEmptyRemoteGetsItsFirstCommit() throws IOException {
        TestRepo empty = sandbox.emptyRepo("new.git", "--bare", "--object-format=sha1");
        Server server = start("server", "projects: [new.git]", Replicas.NONE);

        assertThat(server.write("The first").notes().toString()).startsWith("[pushed to main");
        assertThat(empty.commitSubjects()).containsExactly("chore(memory): add The first");
    }

    @Test
    void aRemoteThatHasLostItsBranchesEmptiesNothing() throws IOException {
        Server server = serve("");
        String id = server.write("The last copy").value();
        remote.git("update-ref", "-d", "refs/heads/main");

        server.fetch();

        assertThat(server.ids()).containsExactly(id);
        assertThat(log.toString()).contains("sync_failed The remote has lost all its branches");
    }

    @Test
    void aCloneThatIsDeletedTakesNoWriteUntilARestart() throws IOException {
        Server server = serve("");
        String id = server.write("Pushed before").value();
        server.fetch();
        Files.move(server.folder(), sandbox.root().resolve("deleted"));

        server.fetch();

        assertThatThrownBy(() -> server.write("Nowhere to go")).hasMessageContaining("not been able to clone");
        assertThat(log.toString()).contains("is gone. Stop the server");
        server.close();
        assertThat(serve("").ids()).containsExactly(id);
    }

    @Test
    void aProtectedBranchGetsNoWrite() throws IOException {
        person.commit(".memory/config.yaml", "protected_branches: [main]\n", "Protect main");
        person.git("push");
        Server server = serve("");

        assertThatThrownBy(() -> server.write("Not here")).hasMessageContaining("protected_branches");
        assertThat(server.ids()).isEmpty();
        assertThatThrownBy(() -> start("server", "")).hasMessageContaining("Another server is using the clones");
    }

    @Test
    void thePasswordInAUrlReachesNeitherLogNorCaller() throws IOException {
        Path git = Subprocess.find(person.environment(), "git").orElseThrow();
        sandbox.standIn(
                "git",
                "[ $1 = clone ] || exec " + git + " \"$@\"\necho \"fatal: $* says a/" + SECRET
                        + " is wrong\" >&2; exit 1");
        Server server =
                start("server", "projects: ['https://bot:a%2F" + SECRET + "@forge.invalid/shop.git']", Replicas.NONE);

        assertThatThrownBy(server::ids).hasMessage("The server has not been able to clone shop yet");
        assertThat(server.projects().isReady()).isTrue();
        assertThat(log.toString()).contains("sync_failed", "is wrong").doesNotContain(SECRET);
    }

    @Test
    @NeedsDatabase
    void replicasSeeEachOthersWritesAtOnce() throws IOException {
        try (TestDatabase database = new TestDatabase();
                Server one = start("one", "projects: [shop.git]", new PostgresReplicas(database.open()));
                Server two = start("two", "projects: [shop.git]", new PostgresReplicas(database.open()))) {
            two.ids();
            String id = one.write("Written at one").value();
            assertThat(two.ids()).containsExactly(id);

            two.delete(id);
            assertThat(one.ids()).isEmpty();
        }
    }

    /** Replicas that share a count in memory. */
    private record Counted(AtomicLong pushes) implements Replicas {
        Counted() {
            this(new AtomicLong());
        }

        @Override
        public Optional<News> news(String project) {
            return Optional.of(new News(pushes.get(), false));
        }

        @Override
        public Optional<Long> announce(String project) {
            return Optional.of(pushes.incrementAndGet());
        }

        @Override
        public void claimTurn(String project) {}
    }
}
