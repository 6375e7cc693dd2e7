package dev.repomem.git;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Sandbox;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkTreeTest {
    private Sandbox sandbox;
    private TestRepo repo;
    private WorkTree plain;

    @BeforeEach
    void makeRepository(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        repo = sandbox.repo("my café");
        plain = new WorkTree(
                repo.root(), repo.root().resolve(".git"), repo.root().resolve(".git"));
    }

    @Test
    void isFoundFromAnywhereInside() throws IOException {
        Path file = repo.write("src/main/App.java", "");
        Path link = Files.createSymbolicLink(sandbox.root().resolve("link"), file.getParent());

        assertThat(WorkTree.find(file)).contains(plain);
        assertThat(WorkTree.find(link)).contains(plain);
        assertThat(WorkTree.find(repo.root().resolve("not/yet"))).contains(plain);
        assertThat(WorkTree.find(repo.root().resolve(".git/hooks"))).contains(plain);
        assertThat(WorkTree.find(sandbox.home())).isEmpty();
    }

    @Test
    void anEmptyDotGitFolderIsNoRepository() throws IOException {
        Path stray = Files.createDirectories(repo.root().resolve("vendor/.git"));

        assertThat(WorkTree.find(stray.getParent())).contains(plain);
    }

    @Test
    void aLinkedWorktreeHasAGitDirOfItsOwn() throws IOException {
        repo.git("worktree", "add", "nested");
        Path nested = repo.root().resolve("nested");

        assertThat(WorkTree.find(nested))
                .contains(new WorkTree(nested, plain.gitDir().resolve("worktrees/nested"), plain.gitDir()));
    }

    @Test
    void aDanglingGitFileDoesNotLeadToTheRepositoryAbove() throws IOException {
        assertThat(WorkTree.find(repo.write("pruned/.git", "gitdir: ../.git/worktrees/pruned\n")))
                .isEmpty();
        assertThat(WorkTree.find(repo.write("damaged/.git", "gitdir: \0"))).isEmpty();
    }

    @Test
    void aBareRepositoryHasNoWorkTreeEvenBehindAGitFile() throws IOException {
        repo.git("clone", "--bare", ".", "project/.bare");
        repo.write("project/.git", "gitdir: ./.bare\n");
        repo.git("-C", "project", "worktree", "add", "main");
        Path project = repo.root().resolve("project");

        assertThat(WorkTree.find(project.resolve(".bare/refs"))).isEmpty();
        assertThat(WorkTree.find(project)).isEmpty();
        assertThat(WorkTree.find(project.resolve("main")).orElseThrow().commonDir())
                .isEqualTo(project.resolve(".bare"));
    }

    @Test
    void initMakesTheFolderARepositoryOfItsOwn() throws IOException {
        Path folder = repo.root().resolve("new/global");

        WorkTree made = Git.init(folder, repo.environment());

        assertThat(made).isEqualTo(new WorkTree(folder, folder.resolve(".git"), folder.resolve(".git")));
        assertThat(Git.init(folder, repo.environment())).isEqualTo(made);
    }
}
