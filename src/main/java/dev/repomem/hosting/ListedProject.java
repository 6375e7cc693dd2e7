package dev.repomem.hosting;

import java.time.Duration;
import java.util.Optional;

/**
 * One project of the operator's list.
 *
 * @param url may hold a password
 * @param branch the branch to serve, if not the remote's default
 * @param reviewBranch where writes go, if not to that branch
 */
record ListedProject(
        String name, String url, Optional<String> branch, Optional<String> reviewBranch, Duration fetchEvery) {
    @Override
    public String toString() {
        return name;
    }
}
