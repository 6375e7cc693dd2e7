package dev.repomem.git;

import static dev.repomem.git.Checkout.ENTRY;
import static dev.repomem.git.Checkout.SUBJECT;
import static dev.repomem.git.Checkout.TEXT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.git.CommitResult.Committed;
import dev.repomem.git.CommitResult.Deferred;
import dev.repomem.git.CommitResult.Reason;
import dev.repomem.git.CommitResult.Unchanged;
import dev.repomem.system.Environment;
import dev.repomem.system.Subprocess;
import dev.repomem.testing.Sandbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The user's git, or a kill, comes between the steps of a commit. */
class CommitRacesTest extends InCheckout {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final String WAIT_FOR_GO =
            "touch \"$HOME/waiting\"; while [ -e \"$HOME/waiting\" ]; do sleep 0.02; done";

    @ParameterizedTest
    @ValueSource(strings = {".git/index.lock", ".git/refs/heads/main.lock"})
    void waitsOutALockAndNeverRemovesIt(String name) throws IOException {
        repo.write(ENTRY, "staged by the user\n");
        repo.git("add", ENTRY);
        Path lock = repo.write(name, "");

        assertThat(checkout.assertDefers(Reason.LOCKED)).contains(name);

        Files.delete(lock);
        checkout.assertCommits();
    }

    @Test
    void triesAgainWhenTheIndexIsLockedAtTheLastMoment() throws IOException {
        Meddler.before(sandbox, "update-index", "touch .git/index.lock; git \"$@\" 2>&3; rm .git/index.lock; exit 128");

        checkout.assertCommits();
    }

    @Test
    void buildsOnACommitThatTheUserMadeMeanwhile() throws IOException {
        repo.write("README.md", "edited\n");
        checkout.hook("commit-msg", "echo ran >>\"$HOME/runs\"");
        Meddler.before(sandbox, "unpack-objects", "git commit --no-verify -am Theirs");

        checkout.assertCommits();

        assertThat(repo.commitSubjects()).containsExactly(SUBJECT, "Theirs", "Start");
        assertThat(repo.status()).isEmpty();
        assertThat(sandbox.home().resolve("runs")).hasContent("ran");
    }

    @Test
    void seesASwitchToAProtectedBranchAtTheSameCommit() throws IOException {
        Meddler.before(sandbox, "unpack-objects", "git checkout -b release");

        assertThat(checkout.save(SUBJECT, false, "release"))
                .isEqualTo(new Deferred(Reason.PROTECTED_BRANCH, "the branch release is protected"));
        assertThat(repo.git("log", "--all", "--format=%s")).isEqualTo("Start");
    }

    @Test
    void seesAMergeThatBeganMeanwhile() throws IOException {
        Checkout.diverge(repo);
        Meddler.before(sandbox, "unpack-objects", "git merge --no-commit -s ours other");

        checkout.assertDefers(Reason.OPERATION_IN_PROGRESS);
    }

    @Test
    void nobodyCanCommitBetweenTheIndexAndTheBranch() throws IOException {
        Meddler.before(sandbox, "update-index", "git \"$@\"; git commit -m Theirs");

        checkout.assertCommits();

        assertThat(repo.commitSubjects()).containsExactly(SUBJECT, "Start");
    }

    @Test
    void doesNotStageAHandEditThatIsSavedMeanwhile() throws IOException {
        Meddler.before(sandbox, "update-index", "echo by hand >" + ENTRY);

        assertThat(checkout.save()).isInstanceOf(Committed.class);

        assertThat(repo.status()).containsExactly(" M " + ENTRY);
    }

    @Test
    void putsBackWhatWasStagedIfTheBranchCannotMove() throws IOException {
        repo.write(ENTRY, "staged by the user\n");
        repo.git("add", ENTRY);
        Meddler.before(
                sandbox,
                "update-index",
                "rm .git/logs/refs/heads/main; mkdir -p .git/logs/refs/heads/main/x; touch .git/logs/refs/heads/main/x/y");

        checkout.assertDefers(Reason.GIT_FAILED);

        assertThat(repo.git("show", ":" + ENTRY)).isEqualTo("staged by the user");
    }

    @ParameterizedTest
    @ValueSource(strings = {"unpack-objects", "update-index"})
    void aKilledCommitLeavesNoLockAndCanBeRepeated(String step) throws Exception {
        Meddler.before(sandbox, step, "kill -9 $PPID");

        // Had it failed in another way, the kill would still be waiting, for this process.
        assertThat(commitInAnotherProcess().exitCode()).isEqualTo(128 + 9);

        waitUntil(() -> !Files.exists(repo.root().resolve(".git/HEAD.lock")));
        assertThat(repo.commitSubjects()).containsExactly("Start");
        checkout.assertCommits();
    }

    @Test
    void unstagesWhatAKillLeftOfAnEntryThatIsNowDeleted() throws IOException {
        repo.write(ENTRY, TEXT);
        repo.git("add", ENTRY);

        assertThat(checkout.remove(ENTRY)).isInstanceOf(Unchanged.class);

        assertThat(repo.status()).isEmpty();
    }

    @Test
    void jgitIsNeverAskedToReadSettingsOrFiles() throws IOException {
        Subprocess.Result result = commitInAnotherProcess();

        assertThat(result.text())
                .contains("Committed", "org.eclipse.jgit.lib.CommitBuilder")
                .doesNotContain("org.eclipse.jgit.util.SystemReader", "org.eclipse.jgit.util.FS ");
    }

    @Test
    void waitsForACommitThatIsInItsEditorHoweverLong() throws Exception {
        Path editor = sandbox.home().resolve("editor");
        Sandbox.script(editor, WAIT_FOR_GO + "; echo Theirs >\"$1\"");
        checkout = later(Duration.ofHours(1));

        assertWaitsFor("-c", "core.editor=" + editor, "commit");
    }

    @Test
    void waitsForACommitThatIsInItsPreCommitHook() throws Exception {
        checkout.hook("pre-commit", WAIT_FOR_GO);

        assertWaitsFor("commit", "-m", "Theirs");
    }

    @Test
    void anAbortedCommitHoldsUsUpForSecondsOnly() throws IOException {
        repo.git("commit", "--allow-empty", "-m", "Earlier");
        repo.tryGit("-c", "core.editor=sleep 0.02; false", "commit", "--allow-empty");
        checkout = later(Duration.ofSeconds(11));

        checkout.assertCommits();
    }

    @Test
    void aRejectedCommitDoesNotHoldUsUp() throws IOException {
        checkout.hook("pre-commit", "exit 1");
        assertThat(repo.tryGit("commit", "--allow-empty", "-m", "Rejected").succeeded())
                .isFalse();
        repo.tryGit("commit", "--no-verify", "-m", "Nothing to commit");

        checkout.assertCommits();
    }

    private void assertWaitsFor(String... commit) throws Exception {
        repo.write("theirs.txt", "theirs\n");
        repo.git("add", "theirs.txt");
        Checkout elsewhere = Checkout.of(sandbox.repo("elsewhere"));
        elsewhere.hook("pre-commit", "true");
        Path waiting = sandbox.home().resolve("waiting");
        Subprocess theirs =
                Subprocess.start(repo.environment(), Git.joined(List.of("git"), List.of(commit)), new byte[0]);
        try {
            waitUntil(() -> Files.exists(waiting));
            checkout.assertDefers(Reason.USER_IS_COMMITTING);
            elsewhere.assertCommits();
        } finally {
            Files.deleteIfExists(waiting);
        }
        assertThat(theirs.await(PATIENCE).succeeded()).isTrue();
        checkout.assertCommits();
        assertThat(repo.commitSubjects()).containsExactly(SUBJECT, "Theirs", "Start");
    }

    private Checkout later(Duration time) throws IOException {
        return new Checkout(repo, new Committer(Checkout.git(repo), Clock.offset(Clock.systemUTC(), time)));
    }

    private Subprocess.Result commitInAnotherProcess() throws IOException {
        repo.write(ENTRY, TEXT);
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(part -> Path.of(part).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
        return Subprocess.run(
                repo.environment(),
                List.of(java, "-XX:TieredStopAtLevel=1", "-verbose:class", "-cp", classPath, Writer.class.getName()),
                PATIENCE);
    }

    private static void waitUntil(BooleanSupplier condition) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            assertThat(deadline - System.nanoTime()).as("patience").isPositive();
            Thread.sleep(10);
        }
    }

    /** Commits the entry in the working directory. */
    static final class Writer {
        public static void main(String[] arguments) throws IOException {
            Environment environment = new Environment(Path.of(""), System.getenv());
            Git git = new Git(WorkTree.find(environment.workingDirectory()).orElseThrow(), environment);
            System.out.println(
                    new Committer(git, Clock.systemUTC()).commit(Checkout.request(Checkout.change(ENTRY, TEXT))));
        }
    }
}
