package dev.repomem.git;

import java.util.List;
import java.util.regex.Pattern;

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
        return protectedBranches.stream().anyMatch(pattern -> matches(pattern, branch));
    }

    /** Takes the first place for each piece between stars, since a pulled pattern must not be able to stall us. */
    private static boolean matches(String pattern, String branch) {
        String[] pieces = pattern.split(Pattern.quote("*"), -1);
        if (pieces.length == 1) {
            return pattern.equals(branch);
        }
        int at = branch.startsWith(pieces[0]) ? pieces[0].length() : -1;
        for (int i = 1; i < pieces.length - 1 && at >= 0; i++) {
            int found = branch.indexOf(pieces[i], at);
            at = found < 0 ? -1 : found + pieces[i].length();
        }
        return at >= 0 && branch.substring(at).endsWith(pieces[pieces.length - 1]);
    }
}
