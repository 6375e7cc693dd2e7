package dev.repomem.git;

import static dev.repomem.git.Checkout.ENTRY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.repomem.git.History.Change;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    private Sandbox sandbox;
    private TestRepo repo;
    private History history;

    @BeforeEach
    void makeRepository(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        repo = sandbox.repo("shop");
        history = historyOf(repo);
    }

    @Test
    void listsTheCommitsOfAFileNewestFirst() throws IOException {
        Change first = commitAs("Ana María", "2026-01-01T10:00:00Z");
        repo.commit(".memory/other.yaml", "other\n", "Other");
        Change second = commitAs("Bo", "2026-06-01T10:00:00Z");
        repo.git("config", "i18n.logOutputEncoding", "ISO-8859-1");

        assertThat(history.of(ENTRY)).containsExactly(second, first);
        assertThat(history.of(ENTRY, Instant.parse("2026-01-01T11:00:00Z"))).containsExactly(second, first);
        assertThat(history.of(ENTRY, Instant.parse("2026-05-01T00:00:00Z"))).containsExactly(second);
        assertThat(history.of(".memory/*")).isEmpty();
    }

    @Test
    void aBranchWithoutCommitsHasNoPast() throws IOException {
        TestRepo empty = sandbox.emptyRepo("empty");
        empty.write("new.txt", "");

        assertThat(historyOf(empty).of(ENTRY)).isEmpty();
        assertThat(historyOf(empty).committed(ENTRY)).isEmpty();
        assertThat(historyOf(empty).filesChangedOnBranch()).containsExactly("new.txt");
    }

    @Test
    void readsAFileAsHeadHasIt() throws IOException {
        repo.write("README.md", "edited\n");

        assertThat(history.committed("README.md").orElseThrow()).asString().isEqualTo("# shop\n");
        assertThat(history.committed(ENTRY)).isEmpty();
    }

    @Test
    void aFileThatAPartialCloneLacksIsNeitherFetchedNorCalledAbsent() throws IOException {
        repo.commit(ENTRY, "old\n", "Old");
        repo.git("config", "uploadpack.allowFilter", "true");
        repo.git("clone", "--sparse", "--filter=blob:none", repo.root().toUri().toString(), "../partial");
        History partial = historyOf(new TestRepo(sandbox, sandbox.root().resolve("partial")));

        assertThatIOException().isThrownBy(() -> partial.committed(ENTRY));
        assertThat(partial.onRemoteBranches(List.of("1".repeat(40), head()))).containsExactly(head());
    }

    @Test
    void listsWhatTheBranchAndTheWorkTreeChanged() throws IOException {
        repo.git("checkout", "-b", "feature");
        repo.commit("src/café.java", "new\n", "Feature");
        repo.commit(ENTRY, "entry\n", "Entry");
        repo.git("checkout", "main");
        repo.commit("only-on-main.txt", "later\n", "Main moves on");
        repo.git("checkout", "feature");
        repo.git("mv", "README.md", "READ ME.md");
        repo.write("docs/new.md", "untracked\n");
        repo.write(".memory/uncommitted.yaml", "");
        repo.git("pack-refs", "--all");
        byte[] index = Files.readAllBytes(repo.root().resolve(".git/index"));

        assertThat(history.filesChangedOnBranch())
                .containsExactlyInAnyOrder("src/café.java", "README.md", "READ ME.md", "docs/new.md");
        assertThat(repo.root().resolve(".git/index")).hasBinaryContent(index);
    }

    @Test
    void theRemoteSaysWhichBranchIsTheDefault() throws IOException {
        repo.git("checkout", "-b", "develop");
        repo.commit("shared.txt", "shared\n", "Shared");
        TestRepo clone = sandbox.cloneOf(repo, "clone");
        clone.commit("mine.txt", "mine\n", "Mine");

        assertThat(historyOf(clone).filesChangedOnBranch()).containsExactly("mine.txt");
    }

    @Test
    void knowsWhichCommitsWerePushed() throws IOException {
        String old = head();
        assertThat(history.onRemoteBranches(List.of(old))).isEmpty();
        repo.commit("a.txt", "a\n", "Tip");
        TestRepo clone = sandbox.cloneOf(repo, "clone");
        clone.commit("b.txt", "b\n", "Not pushed");
        String mine = clone.git("rev-parse", "HEAD");

        assertThat(historyOf(clone).onRemoteBranches(List.of(old, head(), mine, "1".repeat(40), "", "--all")))
                .containsExactlyInAnyOrder(old, head());
        assertThat(historyOf(clone).onRemoteBranches(List.of("1".repeat(40)))).isEmpty();
    }

    private Change commitAs(String author, String time) throws IOException {
        sandbox.set("GIT_AUTHOR_NAME", author);
        sandbox.set("GIT_AUTHOR_DATE", time);
        sandbox.set("GIT_COMMITTER_DATE", time);
        repo.commit(ENTRY, author, "Edit");
        return new Change(author, Instant.parse(time), head());
    }

    private String head() throws IOException {
        return repo.git("rev-parse", "HEAD");
    }

    private static History historyOf(TestRepo repo) throws IOException {
        return new History(Checkout.git(repo));
    }
}
