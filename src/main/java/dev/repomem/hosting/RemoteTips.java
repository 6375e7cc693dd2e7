package dev.repomem.hosting;

import dev.repomem.git.Origin;
import dev.repomem.git.OwnClone;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Where the remote had the branches of one project.
 *
 * @param branch the one that is served
 * @param destination the one that writes go to: the same, or the review branch
 * @param byBranch the commits of those of the two that exist
 */
record RemoteTips(String branch, String destination, Map<String, String> byBranch) {
    /** Picks a project's branches from all that the remote lists. Only a remote without others may lack the served one. */
    static RemoteTips of(ListedProject project, Origin.Branches listed, OwnClone clone) {
        Set<String> others = new TreeSet<>(listed.tips().keySet());
        project.reviewBranch().ifPresent(others::remove);
        String branch = project.branch()
                .or(() -> Stream.of(listed.head().stream(), Stream.of("main", "master"), others.stream())
                        .flatMap(names -> names)
                        .filter(others::contains)
                        .findFirst())
                .orElse(project.reviewBranch().isPresent() ? "" : clone.branch());
        if (project.branch().isEmpty()
                && listed.head().isPresent()
                && listed.head().equals(project.reviewBranch())
                && !others.isEmpty()) {
            throw new UserError("The review branch is the remote's default branch; name another, or set 'branch'");
        }
        if (listed.tips().isEmpty() && clone.base().isPresent()) {
            throw new UserError(
                    "The remote has lost all its branches. Restore them, or stop the server and delete its clone");
        }
        if (!others.isEmpty() && !others.contains(branch)) {
            throw new UserError("The remote has no branch " + OneLine.of(branch, 200));
        }
        String destination = project.reviewBranch().orElse(branch);
        Map<String, String> tips = new HashMap<>(listed.tips());
        tips.keySet().retainAll(List.of(branch, destination));
        return new RemoteTips(branch, destination, tips);
    }

    Optional<String> served() {
        return Optional.ofNullable(byBranch.get(branch));
    }

    Optional<String> review() {
        return destination.equals(branch) ? Optional.empty() : ofDestination();
    }

    Optional<String> ofDestination() {
        return Optional.ofNullable(byBranch.get(destination));
    }

    RemoteTips with(Map<String, String> newer) {
        Map<String, String> tips = new HashMap<>(byBranch);
        tips.putAll(newer);
        return new RemoteTips(branch, destination, tips);
    }
}
