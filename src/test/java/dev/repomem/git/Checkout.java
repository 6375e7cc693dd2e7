package dev.repomem.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.git.CommitResult.Committed;
import dev.repomem.git.CommitResult.Deferred;
import dev.repomem.git.CommitResult.Reason;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** A repository and its committer, used as the store uses them: the file is written first. */
record Checkout(TestRepo repo, Committer committer) {
    static final String ENTRY = ".memory/entries/2026-12/use-pnpm.yaml";
    static final String TEXT = "content: Use pnpm\n";
    static final String SUBJECT = "chore(memory): add Use pnpm";

    static Checkout of(TestRepo repo) throws IOException {
        return new Checkout(repo, new Committer(git(repo), Clock.systemUTC()));
    }

    static Git git(TestRepo repo) throws IOException {
        return new Git(WorkTree.find(repo.root()).orElseThrow(), repo.environment());
    }

    static FileChange change(String path, String text) {
        return new FileChange(path, text.getBytes(UTF_8));
    }

    static CommitRequest request(FileChange... changes) {
        return new CommitRequest(List.of(changes), SUBJECT, false, List.of(), Optional.empty());
    }

    CommitResult save() throws IOException {
        return save(ENTRY, TEXT);
    }

    CommitResult save(String path, String text) throws IOException {
        repo.write(path, text);
        return committer.commit(request(change(path, text)));
    }

    CommitResult save(String message, boolean signoff, String... protectedBranches) throws IOException {
        repo.write(ENTRY, TEXT);
        return committer.commit(new CommitRequest(
                List.of(change(ENTRY, TEXT)), message, signoff, List.of(protectedBranches), Optional.empty()));
    }

    CommitResult remove(String path) throws IOException {
        Files.deleteIfExists(repo.root().resolve(path));
        return committer.commit(request(new FileChange(path, null)));
    }

    void hook(String name, String script) throws IOException {
        Sandbox.script(repo.root().resolve(".git/hooks").resolve(name), script);
    }

    /** Saves the entry, and checks that HEAD's new commit holds it alone and that the repository is sound. */
    void assertCommits() throws IOException {
        CommitResult result = save();

        assertThat(result).isInstanceOf(Committed.class);
        assertThat(result)
                .isEqualTo(new Committed(repo.git("rev-parse", "HEAD"), repo.git("branch", "--show-current")));
        assertThat(repo.git("show", "--format=", "--name-only", "--no-renames")).isEqualTo(ENTRY);
        assertThat(repo.git("cat-file", "--filters", "HEAD:" + ENTRY)).isEqualToIgnoringNewLines(TEXT);
        assertThat(repo.git("diff-index", "HEAD", "--", ENTRY)).isEmpty();
        repo.git("fsck", "--strict");
    }

    /** Saves the entry, checks that neither HEAD nor the index has changed, and returns the explanation. */
    String assertDefers(Reason reason) throws IOException {
        String before = headAndIndex();

        CommitResult result = save();

        assertThat(result).isInstanceOf(Deferred.class);
        assertThat(((Deferred) result).reason()).as(result.toString()).isEqualTo(reason);
        assertThat(headAndIndex()).isEqualTo(before);
        return ((Deferred) result).explanation();
    }

    /** Leaves {@code main} checked out, with a branch {@code other} that changes README.md in another way. */
    static void diverge(TestRepo repo) throws IOException {
        repo.git("checkout", "-b", "other");
        repo.commit("README.md", "theirs\n", "Theirs");
        repo.git("checkout", "main");
        repo.commit("README.md", "ours\n", "Ours");
    }

    private String headAndIndex() throws IOException {
        return repo.tryGit("rev-parse", "HEAD").text() + repo.git("ls-files", "--stage", "-v");
    }
}
