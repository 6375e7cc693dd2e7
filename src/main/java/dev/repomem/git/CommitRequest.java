package dev.repomem.git;

import java.util.List;

/**
 * One commit to make.
 *
 * @param changes of two changes to one path, the later counts
 * @param protectedBranches patterns for the names of branches that get no commit, where {@code *} is any text
 */
public record CommitRequest(List<FileChange> changes, String message, boolean signoff, List<String> protectedBranches) {
    public CommitRequest {
        changes = List.copyOf(changes);
        protectedBranches = List.copyOf(protectedBranches);
    }

    boolean protects(String branch) {
        return protectedBranches.stream().anyMatch(pattern -> Wildcard.matches(pattern, branch));
    }
}
