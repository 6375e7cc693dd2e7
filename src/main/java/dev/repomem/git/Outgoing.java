package dev.repomem.git;

import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a push would send of {@code .memory/}, for the pre-push hook. */
public final class Outgoing {
    private static final Duration REMOTE_LIMIT = Duration.ofSeconds(10);
    private static final Duration LOCAL_LIMIT = Duration.ofMinutes(10);

    private final Git git;

    /** Is handed one version of one file, with the earliest outgoing commit that holds it. */
    public interface Visitor {
        void visit(String commitId, String path, byte[] content) throws IOException;
    }

    /** A push sends the real commits, whatever {@code git replace} shows in their place. */
    public Outgoing(Git git) {
        this.git = git.with("GIT_NO_REPLACE_OBJECTS", "1");
    }

    /**
     * Visits each version that the commits of a push add, oldest first, as git stores it. Versions that a later commit
     * deletes count, and so do those that only a merge holds.
     *
     * <p>Commits that the destination has are left out. Remote-tracking branches cannot tell which those are: they
     * outlive a change of URL, and a remote may push elsewhere than it fetches. So if there is anything to visit, the
     * destination is asked. If it does not answer, only the tips in {@code updates} count as being there.
     *
     * @param url the hook's second argument
     * @param updates the hook's input: lines of local ref, local id, remote ref and remote id
     * @throws IOException also if the input is not git's, or a partial clone lacks a version
     */
    public void visit(String url, String updates, Visitor visitor) throws IOException {
        List<String> range = rangeOf(updates);
        List<RawChange> versions = versionsIn(range);
        if (versions.isEmpty()) {
            return;
        }
        if (range.addAll(tipsAt(url))) {
            versions = versionsIn(range);
        }
        try (ObjectReader reader = new ObjectReader(git.offline(), LOCAL_LIMIT)) {
            for (RawChange version : versions) {
                visitor.visit(
                        version.commitId(),
                        version.path(),
                        reader.read(version.after().id()));
            }
        }
    }

    private static List<String> rangeOf(String updates) throws IOException {
        List<String> range = new ArrayList<>();
        for (String line : updates.lines().filter(text -> !text.isBlank()).toList()) {
            // The local ref is as the user typed it, and can hold spaces.
            String[] fields = line.split(" ", -1);
            int last = fields.length - 1;
            if (last < 3 || !ObjectFormat.isId(fields[last]) || !ObjectFormat.isId(fields[last - 2])) {
                throw new IOException("the input is not what git gives a pre-push hook");
            }
            range.add(fields[last - 2]);
            range.add("^" + fields[last]);
        }
        range.removeIf(revision -> revision.matches("\\^?0+"));
        return range;
    }

    /** Returns the destination's tips as revisions to leave out. */
    private List<String> tipsAt(String url) throws IOException {
        // The hook's URL has been rewritten once. A second rewriting would lead to another repository.
        if (!git.run("ls-remote", "--get-url", "--", url).text().equals(url)) {
            return List.of();
        }
        Subprocess asking = git.with("GIT_ASKPASS", "false")
                .with("SSH_ASKPASS", "false")
                .with("SSH_ASKPASS_REQUIRE", "force")
                .with("GCM_INTERACTIVE", "never")
                .start("ls-remote", "--heads", "--tags", "--", url);
        try {
            return asking.await(REMOTE_LIMIT)
                    .text()
                    .lines()
                    .map(line -> line.split("\t", 2)[0])
                    .filter(ObjectFormat::isId)
                    .map(id -> "^" + id)
                    .toList();
        } catch (InterruptedIOException silent) {
            return List.of();
        }
    }

    private List<RawChange> versionsIn(List<String> range) throws IOException {
        byte[] commits = run(
                        Git.lines(range),
                        "rev-list --ignore-missing --missing=allow-any --topo-order --reverse --stdin")
                .bytes();
        List<RawChange> versions = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (RawChange change : RawChange.allIn(run(commits, RawChange.COMMAND + " -- " + Git.MEMORY + "/"))) {
            TreeEntry file = change.after();
            if (file.mode() != 0 && file.mode() != TreeEntry.SUBMODULE && seen.add(file.id() + change.path())) {
                versions.add(change);
            }
        }
        return versions;
    }

    private Subprocess.Result run(byte[] input, String command) throws IOException {
        return Git.checked(
                git.offline().start(input, List.of(command.split(" ", -1))).await(LOCAL_LIMIT));
    }
}
