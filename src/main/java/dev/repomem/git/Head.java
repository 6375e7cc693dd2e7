package dev.repomem.git;

import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where HEAD was when it was read.
 *
 * @param branch without {@code refs/heads/}; null when HEAD is detached
 * @param commitId null on a branch without commits, as is {@code treeId}
 */
record Head(
        @Nullable String branch,
        @Nullable String commitId,
        @Nullable String treeId) {
    private static final String LINK = "ref: ";

    static Head read(Git git, ObjectReader objects) throws IOException {
        String branch = branch(git);
        Optional<ObjectReader.Found> commit = objects.find("HEAD");
        if (commit.isPresent()) {
            return new Head(branch, commit.get().id(), commit.get().treeId());
        }
        // A branch whose commit is lost must not pass for a new one.
        Subprocess.Result named = git.run("rev-parse", "--verify", "--quiet", "HEAD");
        return named.succeeded()
                ? new Head(branch, named.text(), objects.treeOf(named.text()))
                : new Head(branch, null, null);
    }

    static @Nullable String branch(Git git) throws IOException {
        WorkTree tree = git.tree();
        String head = WorkTree.textOf(tree.gitDir().resolve("HEAD"));
        // The file tells, unless refs are kept in tables or the branch is another name for a second one.
        if (head.startsWith(LINK + Git.BRANCHES) && !tree.usesReftable()) {
            String ref = head.substring(LINK.length());
            if (!WorkTree.textOf(tree.commonDir().resolve(ref)).startsWith(LINK)) {
                return ref.substring(Git.BRANCHES.length());
            }
        }
        Subprocess.Result answer = git.run("symbolic-ref", "--quiet", "HEAD");
        String ref = answer.exitCode() == 1 ? "" : Git.checked(answer).text();
        return ref.startsWith(Git.BRANCHES) ? ref.substring(Git.BRANCHES.length()) : null;
    }
}
