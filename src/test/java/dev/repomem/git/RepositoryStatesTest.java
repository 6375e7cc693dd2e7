package dev.repomem.git;

import static dev.repomem.git.Checkout.ENTRY;
import static dev.repomem.git.Checkout.SUBJECT;
import static dev.repomem.git.Checkout.TEXT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.repomem.git.CommitResult.Committed;
import dev.repomem.git.CommitResult.Deferred;
import dev.repomem.git.CommitResult.Reason;
import dev.repomem.git.CommitResult.Unchanged;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each state that a repository can be in gets a correct commit, or a clean deferral. */
class RepositoryStatesTest extends InCheckout {
    @Test
    void makesTheFirstCommitOfABranch() throws IOException {
        TestRepo empty = sandbox.emptyRepo("empty");
        empty.write("staged.txt", "mine\n");
        empty.git("add", "staged.txt");

        assertThat(Checkout.of(empty).remove(ENTRY)).isEqualTo(new Unchanged(""));
        Checkout.of(empty).assertCommits();

        assertThat(empty.status()).containsExactly("A  staged.txt");
        assertThat(empty.git("reflog", "--format=%gs")).isEqualTo("commit (initial): " + SUBJECT);
    }

    @Test
    void doesNotMistakeABranchWhoseCommitIsLostForANewOne() throws IOException {
        repo.write(".git/refs/heads/main", "1".repeat(40) + "\n");

        checkout.assertDefers(Reason.GIT_FAILED);
    }

    @ParameterizedTest
    @CsvSource({
        "merge other, merge, merge --abort",
        "merge --no-commit -s ours other, merge, merge --abort",
        "merge --squash -X theirs other, merge, reset --merge",
        "rebase other, rebase, rebase --abort",
        "rebase --apply other, rebase, rebase --abort",
        "cherry-pick other, cherry-pick, cherry-pick --abort",
        "revert other, revert, revert --abort",
        "bisect start, bisect, bisect reset"
    })
    void waitsForTheEndOfAnOperation(String begin, String word, String end) throws IOException {
        Checkout.diverge(repo);
        repo.tryGit(begin.split(" "));

        assertThat(checkout.assertDefers(Reason.OPERATION_IN_PROGRESS)).isEqualTo("a " + word + " is in progress");

        repo.git(end.split(" "));
        checkout.assertCommits();
    }

    @Test
    void tellsPatchesBeingAppliedFromARebase() throws IOException {
        Checkout.diverge(repo);
        repo.git("format-patch", "-1", "--output=.git/other.patch", "other");
        repo.tryGit("am", ".git/other.patch");

        assertThat(checkout.assertDefers(Reason.OPERATION_IN_PROGRESS)).isEqualTo("a git am is in progress");

        repo.git("am", "--abort");
        checkout.assertCommits();
    }

    @ParameterizedTest
    @CsvSource({"cherry-pick, CHERRY_PICK", "revert, REVERT"})
    void seesASeriesThatIsBetweenTwoCommits(String command, Operation operation) throws IOException {
        Checkout.diverge(repo);
        repo.tryGit(command, "other", "main");
        repo.write("README.md", "settled\n");
        repo.git("commit", "-am", "Settled");

        assertThat(Checkout.git(repo).tree().operation()).contains(operation);
    }

    @Test
    void leavesADetachedHeadAlone() throws IOException {
        repo.git("checkout", "--detach");

        assertThat(checkout.assertDefers(Reason.DETACHED_HEAD)).isEqualTo("HEAD is detached");
    }

    @ParameterizedTest
    @CsvSource({
        "release/1.0, true",
        "release/*, true",
        "*, true",
        "r*/*.0, true",
        "release, false",
        "release/1.0*0, false",
        "release/1?0, false",
        "*x*, false"
    })
    void matchesProtectedBranchesByPattern(String pattern, boolean isProtected) throws IOException {
        repo.git("checkout", "-b", "release/1.0");

        assertThat(checkout.save(SUBJECT, false, "main", pattern))
                .isEqualTo(
                        isProtected
                                ? new Deferred(Reason.PROTECTED_BRANCH, "the branch release/1.0 is protected")
                                : new Committed(repo.git("rev-parse", "HEAD"), "release/1.0"));
    }

    @Test
    void protectsABranchThatIsCheckedOutUnderAnotherName() throws IOException {
        repo.git("symbolic-ref", "refs/heads/master", "refs/heads/main");
        repo.git("symbolic-ref", "HEAD", "refs/heads/master");

        assertThat(checkout.save(SUBJECT, false, "main")).isInstanceOf(Deferred.class);
    }

    @Test
    void seesThatTheUserCommittedTheFileOnAProtectedBranch() throws IOException {
        repo.commit(ENTRY, TEXT, "By hand");

        assertThat(checkout.save(SUBJECT, false, "main")).isEqualTo(new Unchanged(repo.git("rev-parse", "HEAD")));
    }

    @Test
    void storesNothingOfAnIgnoredPath() throws IOException {
        repo.commit(".gitignore", ".memory/\n", "Ignore");

        assertThat(checkout.assertDefers(Reason.IGNORED)).isEqualTo("git ignores " + ENTRY);

        String blob = repo.git("hash-object", ENTRY);
        assertThat(repo.tryGit("cat-file", "-e", blob).succeeded()).isFalse();
    }

    @Test
    void aTrackedFileIsNotIgnored() throws IOException {
        checkout.save(ENTRY, "old\n");
        repo.commit(".gitignore", ".memory/\n", "Ignore");

        checkout.assertCommits();
        assertThat(checkout.remove(ENTRY)).isInstanceOf(Committed.class);
    }

    @Test
    void leavesAConflictInOurFileToTheUser() throws IOException {
        conflictFromStash(ENTRY);

        checkout.assertDefers(Reason.UNMERGED);
    }

    @Test
    void commitsBesideAConflictInAnotherFile() throws IOException {
        conflictFromStash("notes.txt");

        checkout.assertCommits();

        assertThat(repo.status()).containsExactly("UU notes.txt");
    }

    @ParameterizedTest
    @CsvSource({"--no-sparse-index", "--sparse-index"})
    void commitsOutsideASparseCheckout(String index) throws IOException {
        repo.commit(".memory/entries/2026-12/old.yaml", "old\n", "Old");
        repo.commit("docs/guide.md", "guide\n", "Guide");
        repo.git("sparse-checkout", "set", "--cone", index, "src");

        checkout.assertCommits();

        assertThat(repo.status()).isEmpty();
        assertThat(repo.root().resolve("docs")).doesNotExist();
        assertThat(checkout.remove(ENTRY)).isInstanceOf(Committed.class);
        assertThat(repo.status()).isEmpty();
    }

    @Test
    void commitsWithASplitIndex() throws IOException {
        repo.git("config", "core.splitIndex", "true");
        repo.git("update-index", "--split-index");

        checkout.assertCommits();

        assertThat(repo.status()).isEmpty();
    }

    @Test
    void commitsAfterEverythingWasPacked() throws IOException {
        checkout.save(ENTRY, "old\n");
        repo.git("gc", "--prune=now");

        checkout.assertCommits();
    }

    @ParameterizedTest
    @CsvSource({"--depth=1", "--filter=blob:none"})
    void commitsInAnIncompleteCloneWithoutFetching(String option) throws IOException {
        repo.commit(".memory/entries/2026-12/old.yaml", "old\n", "Old");
        TestRepo clone = sparseClone(option);
        String packs = clone.git("count-objects", "-v").replaceAll("(?s).*in-pack", "");

        assertThat(Checkout.of(clone).save()).isInstanceOf(Committed.class);

        assertThat(clone.git("count-objects", "-v")).endsWith(packs);
        assertThat(clone.git("ls-tree", "-r", "--name-only", "HEAD", ".memory")).hasLineCount(2);
    }

    @Test
    void commitsToTheBranchOfALinkedWorktree() throws IOException {
        Checkout.of(linkedWorktree(repo)).assertCommits();

        assertThat(repo.commitSubjects()).containsExactly("Start");
        assertThat(repo.status()).isEmpty();
    }

    @Test
    void commitsInAWorktreeOfABareClone() throws IOException {
        repo.git("clone", "--bare", ".", "../bare.git");

        Checkout.of(linkedWorktree(new TestRepo(sandbox, sandbox.root().resolve("bare.git"))))
                .assertCommits();
    }

    @Test
    void commitsInsideASubmoduleAndBesideOne() throws IOException {
        addSubmodule("library");

        Checkout.of(new TestRepo(sandbox, repo.root().resolve("library"))).assertCommits();
        checkout.assertCommits();

        assertThat(repo.status()).containsExactly(" M library");
    }

    @Test
    void doesNotReachIntoASubmodule() throws IOException {
        addSubmodule(".memory");
        assertThat(checkout.assertDefers(Reason.UNUSABLE_PATH)).startsWith(".memory is a submodule");

        repo.git("submodule", "deinit", "--force", ".memory");
        assertThat(checkout.assertDefers(Reason.UNUSABLE_PATH)).isEqualTo(".memory is a submodule");
    }

    @Test
    void doesNotReachThroughASymbolicLink() throws IOException {
        Files.createSymbolicLink(
                repo.root().resolve(".memory"),
                Files.createDirectory(sandbox.root().resolve("elsewhere")));

        assertThat(checkout.assertDefers(Reason.UNUSABLE_PATH)).isEqualTo(".memory is a symbolic link");
    }

    @Test
    void refusesANameThatTheIndexWouldLeaveOut() throws IOException {
        assertThat(checkout.save(".memory/GIT~1/a.yaml", TEXT)).isInstanceOf(Deferred.class);
    }

    @Test
    void commitsInASha256Repository() throws IOException {
        TestRepo modern = sandbox.emptyRepo("modern", "--object-format=sha256");
        Checkout inModern = Checkout.of(modern);
        inModern.save(".memory/entries/é b.yaml", "first\n");
        modern.write("staged.txt", "mine\n");
        modern.git("add", "staged.txt");

        inModern.assertCommits();
        inModern.remove(ENTRY);

        assertThat(modern.git("rev-parse", "HEAD^{tree}")).isEqualTo(modern.git("rev-parse", "HEAD~2^{tree}"));
        assertThat(modern.status()).containsExactly("A  staged.txt");
    }

    @Test
    void commitsInAReftableRepositoryAndItsWorktrees() throws IOException {
        TestRepo tables = reftableRepo();
        TestRepo linked = linkedWorktree(tables);

        Checkout.of(linked).assertCommits();
        assertThat(tables.commitSubjects()).containsExactly("Start");
        Checkout.of(tables).assertCommits();
        assertThat(new History(Checkout.git(linked)).filesChangedOnBranch()).isEmpty();
        linked.commit("src/App.java", "app\n", "App");
        assertThat(new History(Checkout.git(linked)).filesChangedOnBranch()).containsExactly("src/App.java");
    }

    @ParameterizedTest
    @CsvSource({"merge", "cherry-pick", "revert", "rebase"})
    void seesAnOperationInAReftableRepository(String command) throws IOException {
        TestRepo tables = reftableRepo();
        Checkout.diverge(tables);
        tables.tryGit(command, "other");

        assertThat(Checkout.of(tables).assertDefers(Reason.OPERATION_IN_PROGRESS))
                .isEqualTo("a " + command + " is in progress");

        tables.git(command, "--abort");
        Checkout.of(tables).assertCommits();
    }

    @Test
    void explainsThatGitIsMissing() throws IOException {
        sandbox.set("PATH", sandbox.home().toString());

        assertThat(Checkout.of(repo).save())
                .isEqualTo(new Deferred(Reason.GIT_FAILED, "git is not installed, or not on the PATH"));
    }

    @Test
    void doesNotGoOnToAnOuterRepositoryWhenOursIsGone() throws IOException {
        Checkout inner = Checkout.of(sandbox.repo("my café/inner"));
        Files.move(repo.root().resolve("inner/.git"), sandbox.root().resolve("moved"));

        assertThat(inner.save()).isInstanceOf(Deferred.class);
        assertThat(repo.commitSubjects()).containsExactly("Start");
    }

    private void conflictFromStash(String path) throws IOException {
        repo.commit(path, "base\n", "Base");
        repo.write(path, "stashed\n");
        repo.git("stash");
        repo.commit(path, "committed\n", "Committed");
        repo.tryGit("stash", "pop");
    }

    private TestRepo sparseClone(String option) throws IOException {
        repo.git("config", "uploadpack.allowFilter", "true");
        repo.git("clone", "--sparse", option, repo.root().toUri().toString(), "../clone");
        return new TestRepo(sandbox, sandbox.root().resolve("clone"));
    }

    private TestRepo linkedWorktree(TestRepo main) throws IOException {
        main.git("worktree", "add", "-b", "feature", "../linked");
        return new TestRepo(sandbox, sandbox.root().resolve("linked"));
    }

    private void addSubmodule(String path) throws IOException {
        String source = sandbox.repo("source").root().toString();
        repo.git("-c", "protocol.file.allow=always", "submodule", "add", source, path);
        repo.git("commit", "-m", "Add a submodule");
    }

    private TestRepo reftableRepo() throws IOException {
        assumeTrue(repo.tryGit("init", "--ref-format=reftable", "../tables").succeeded(), "needs git 2.45");
        TestRepo tables = new TestRepo(sandbox, sandbox.root().resolve("tables"));
        tables.commit("README.md", "# tables\n", "Start");
        return tables;
    }
}
