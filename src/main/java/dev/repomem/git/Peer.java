package dev.repomem.git;

import dev.repomem.system.Subprocess;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The branch on a remote that a repository of our own keeps in step with. */
public final class Peer {
    private static final Duration LIMIT = Duration.ofMinutes(3);
    private static final String DEFAULT_REMOTE = "origin";

    private final Git git;
    private final String remote;
    private final String localBranch;

    /** A branch of the remote, and its commit unless the branch is still to be made. */
    public record Tip(String branch, Optional<String> commitId) {}

    private Peer(Git git, String remote, String localBranch) {
        this.git = git;
        this.remote = remote;
        this.localBranch = localBranch;
    }

    /** Chooses the current branch's remote, else {@code origin}, else the only one; nothing if there is none. */
    public static Optional<Peer> of(Git git) throws IOException {
        String branch = Head.branch(git);
        if (branch == null) {
            throw new UserError(git.tree().root() + " is on no branch").withHint("Run `git switch` there.");
        }
        List<String> remotes = Git.checked(git.run("remote")).text().lines().toList();
        String configured = git.run("config", "branch." + branch + ".remote").text();
        Optional<String> chosen = Stream.of(configured, DEFAULT_REMOTE)
                .filter(remotes::contains)
                .findFirst()
                .or(() -> remotes.size() == 1 ? Optional.of(remotes.get(0)) : Optional.empty());
        if (chosen.isEmpty() && !remotes.isEmpty()) {
            throw new UserError(git.tree().root() + " has several remotes, and none is named " + DEFAULT_REMOTE)
                    .withHint("Rename the one to sync with: git remote rename NAME " + DEFAULT_REMOTE);
        }
        return chosen.map(name -> new Peer(git, name, branch));
    }

    /** Gives a repository without remotes its first. */
    public static Peer add(Git git, String url) throws IOException {
        Git.checked(git.run("remote", "add", "--", DEFAULT_REMOTE, url));
        return of(git).orElseThrow();
    }

    public void remove() throws IOException {
        Git.checked(git.run("remote", "remove", "--", remote));
    }

    /** Returns the URL as configured. It may hold a password. */
    public String url() throws IOException {
        return git.run("config", "remote." + remote + ".url").text();
    }

    public void setUrl(String url) throws IOException {
        Git.checked(git.run("remote", "set-url", "--", remote, url));
    }

    /** Returns every URL that a push goes to, after git's rewriting. */
    public List<String> pushUrls() throws IOException {
        return Git.checked(git.run("remote", "get-url", "--push", "--all", "--", remote))
                .text()
                .lines()
                .toList();
    }

    /** Fetches the branch. Machines may name their own branches differently, so the remote says which it is. */
    public Tip fetch() throws IOException {
        Origin.Branches listed = Origin.Branches.in(online("read", Origin.Branches.command(remote)));
        List<String> branches = List.copyOf(listed.tips().keySet());
        if (branches.isEmpty()) {
            return new Tip(localBranch, Optional.empty());
        }
        String upstream =
                git.run("config", "branch." + localBranch + ".merge").text().replaceFirst("^" + Git.BRANCHES, "");
        String branch = Stream.of(upstream, listed.head().orElse(""), "main", "master")
                .filter(branches::contains)
                .findFirst()
                .orElse(branches.get(0));
        String tracking = "refs/remotes/" + remote + "/" + branch;
        String refspec = "+" + Git.BRANCHES + branch + ":" + tracking;
        online("read", List.of("fetch", "--no-tags", "--no-recurse-submodules", "--", remote, refspec));
        return new Tip(
                branch,
                Optional.of(
                        Git.checked(git.run("rev-parse", "--verify", tracking)).text()));
    }

    /** Pushes exactly this commit, and never by force. Throws a {@link UserError} if the remote does not take it. */
    public void push(String commitId, String branch) throws IOException {
        String refspec = commitId + ":" + Git.BRANCHES + branch;
        online("push to", List.of("push", "--no-follow-tags", "--recurse-submodules=no", "--", remote, refspec));
    }

    private String online(String deed, List<String> command) throws IOException {
        Subprocess.Result result = git.start(Git.NO_INPUT, command).await(LIMIT);
        if (!result.succeeded()) {
            throw new UserError("Cannot " + deed + " the remote: " + RemoteComplaint.of(result, url()))
                    .withHint("Nothing is lost. Check the network, the URL and your access, then sync again.");
        }
        return result.text();
    }
}
