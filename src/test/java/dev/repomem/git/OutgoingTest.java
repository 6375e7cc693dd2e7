package dev.repomem.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.repomem.testing.Sandbox;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The input comes from real pushes, to folders, which a hook records and refuses. */
class OutgoingTest {
    private static final String FILE = ".memory/entries/café a.yaml";

    private Sandbox sandbox;
    private TestRepo repo;
    private final List<String> commits = new ArrayList<>();

    @BeforeEach
    void pushOneEntry(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        repo = sandbox.emptyRepo("shop");
        repo.commit(FILE, "pushed", "Pushed");
        repo.git(
                "remote",
                "add",
                "origin",
                sandbox.emptyRepo("origin.git", "--bare").root().toString());
        repo.git("push", "origin", "main");
        sandbox.emptyRepo("public.git", "--bare");
        Checkout.of(repo).hook("pre-push", "printf %s \"$2\" >\"$HOME/url\"; cat >\"$HOME/updates\"; exit 1");
    }

    @Test
    void findsEachVersionOnceEvenIfItIsDeletedLater() throws IOException {
        repo.commit(FILE, "first", "First");
        String first = repo.git("rev-parse", "HEAD");
        repo.commit(FILE, "second", "Second");
        repo.commit(FILE, "first", "Back");
        repo.commit(".memory-example/a.yaml", "elsewhere", "Elsewhere");
        repo.git("rm", FILE);
        repo.git("commit", "-m", "Delete");

        assertThat(outgoing("origin", "HEAD@{0 seconds ago}:refs/heads/main"))
                .containsExactly(FILE + "=first", FILE + "=second");
        assertThat(commits).startsWith(first);
    }

    @Test
    void findsWhatOnlyAMergeHolds() throws IOException {
        Checkout.diverge(repo);
        repo.git("merge", "--no-commit", "-s", "ours", "other");
        repo.write(".memory/merged.yaml", "slipped in");
        repo.git("add", ".memory");
        repo.git("commit", "-m", "Merge");

        assertThat(outgoing("origin", "main")).containsExactly(".memory/merged.yaml=slipped in");
    }

    @Test
    void aNewBranchOrTagSendsOnlyWhatTheRemoteLacks() throws IOException {
        repo.commit(FILE, "new", "New");
        repo.git("tag", "-a", "-m", "Release", "v1");

        assertThat(outgoing("origin", "main:refs/heads/feature")).containsExactly(FILE + "=new");
        assertThat(outgoing("origin", "v1")).containsExactly(FILE + "=new");
    }

    @Test
    void whatAnotherRemoteHasStillCounts() throws IOException {
        assertThat(outgoing("../public.git", "main")).containsExactly(FILE + "=pushed");
    }

    @Test
    void trackingBranchesFromAnEarlierUrlHideNothing() throws IOException {
        repo.git("remote", "set-url", "origin", "../public.git");

        assertThat(outgoing("origin", "main")).containsExactly(FILE + "=pushed");
    }

    @Test
    void aUrlThatIsRewrittenForFetchingHidesNothing() throws IOException {
        repo.git("config", "url.../public.git.pushInsteadOf", "out:");
        repo.git("config", "url.../origin.git.insteadOf", "../public.git");

        assertThat(outgoing("out:", "main")).containsExactly(FILE + "=pushed");
    }

    @Test
    void aRemoteTipThatWeLackIsPassedOver() throws IOException {
        TestRepo teammate = sandbox.cloneOf(new TestRepo(sandbox, sandbox.root().resolve("origin.git")), "teammate");
        teammate.commit("theirs.txt", "theirs", "Theirs");
        teammate.git("push");
        repo.commit(FILE, "mine", "Mine");

        assertThat(outgoing("origin", "+main")).containsExactly(FILE + "=pushed", FILE + "=mine");
    }

    @Test
    void seesThroughAReplacedCommit() throws IOException {
        repo.commit(FILE, "hidden", "Hidden");
        repo.commit(FILE, "shown", "Shown");
        repo.git("replace", "--graft", "HEAD", "HEAD~2");

        assertThat(outgoing("origin", "main")).containsExactly(FILE + "=hidden", FILE + "=shown");
    }

    @Test
    void aDeletionOrAnEmptyPushSendsNothing() throws IOException {
        assertThat(outgoing("origin", ":main")).isEmpty();
        assertThat(outgoing("origin", "main")).isEmpty();
    }

    @Test
    void refusesInputThatIsNotGits() {
        assertThatIOException()
                .isThrownBy(() -> new Outgoing(Checkout.git(repo))
                        .visit("../origin.git", "main --all main HEAD\n", (commit, path, content) -> {}));
    }

    private List<String> outgoing(String remote, String refspec) throws IOException {
        repo.tryGit("push", remote, refspec);
        Path updates = sandbox.home().resolve("updates");
        List<String> versions = new ArrayList<>();
        new Outgoing(Checkout.git(repo))
                .visit(
                        Files.readString(sandbox.home().resolve("url")),
                        Files.readString(updates),
                        (commit, path, content) -> {
                            commits.add(commit);
                            versions.add(path + "=" + new String(content, UTF_8));
                        });
        Files.delete(updates);
        return versions;
    }
}
