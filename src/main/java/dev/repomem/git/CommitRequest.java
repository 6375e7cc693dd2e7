package dev.repomem.git;

import java.util.List;
import java.util.Optional;

/**
 * One commit to make.
 *
 * @param changes of two changes to one path, the later counts
 * @param protectedBranches patterns for the names of branches that get no commit, where {@code *} is any text
 * @param author who made the changes, if not the person whom git's settings name
 */
public record CommitRequest(
        List<FileChange> changes,
        String message,
        boolean signoff,
        List<String> protectedBranches,
        Optional<Person> author) {

    public CommitRequest {
        changes = List.copyOf(changes);
        protectedBranches = List.copyOf(protectedBranches);
    }

    Identity authorIn(GitSetup setup) throws Deferral {
        return author.isEmpty()
                ? setup.author()
                : new Identity(
                        author.get().name(),
                        author.get().email(),
                        setup.committer().zone());
    }

    boolean protects(String branch) {
        return protectedBranches.stream().anyMatch(pattern -> Wildcard.matches(pattern, branch));
    }
}
