package dev.repomem.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.git.Git;
import dev.repomem.git.Remotes;
import dev.repomem.system.OneLine;
import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * A person's word that the remotes of one clone are private. It is kept in the clone's own git config, which is read
 * without includes, so that no committed file and no variable can give it.
 */
public final class Trust {
    private static final String KEY = "repomem.trustedRemote";
    /** No URL is recorded like this: one that is not parsed ends in its digest. */
    private static final String NO_REMOTE = "no remote [none]";

    private static final int NOT_FOUND = 1;

    private final Git git;

    /** What was granted, as read at one moment. */
    record Grant(Set<String> records) {
        boolean covers(String url) {
            return records.contains(recordOf(url));
        }

        boolean coversHavingNoRemote() {
            return records.contains(NO_REMOTE);
        }
    }

    public Trust(Git git) {
        this.git = git;
    }

    /** Trusts today's remotes, or that there are none, in place of what was trusted before. */
    public void grant() throws IOException {
        List<String> urls = new Remotes(git).urls();
        revoke();
        for (String value : urls.isEmpty()
                ? List.of(NO_REMOTE)
                : urls.stream().map(Trust::recordOf).distinct().toList()) {
            checked(git.run("config", "--local", "--add", KEY, value));
        }
    }

    /** Returns whether anything was trusted. */
    public boolean revoke() throws IOException {
        if (read().records().isEmpty()) {
            return false;
        }
        checked(git.run("config", "--local", "--unset-all", KEY));
        return true;
    }

    /** Tells whether all of today's remotes are trusted. It does not ask whether one has become public. */
    public boolean holds() throws IOException {
        Grant grant = read();
        List<String> urls = new Remotes(git).urls();
        return urls.isEmpty() ? grant.coversHavingNoRemote() : urls.stream().allMatch(grant::covers);
    }

    Grant read() throws IOException {
        Subprocess.Result result = git.run("config", "--local", "--no-includes", "--get-all", KEY);
        return new Grant(
                result.exitCode() == NOT_FOUND
                        ? Set.of()
                        : Set.copyOf(checked(result).text().lines().toList()));
    }

    /**
     * Names a repository without copying its password, and so that a new token is not a new remote. An ssh user is part
     * of the name, since a path can be relative to their home. Any other URL is told from its like by a digest.
     */
    private static String recordOf(String url) {
        return RemoteUrl.parse(url)
                .map(parsed -> parsed.isHttp() ? RemoteUrl.shown(url) : url)
                .orElseGet(() -> RemoteUrl.shown(url) + " [" + UUID.nameUUIDFromBytes(url.getBytes(UTF_8)) + "]");
    }

    private static Subprocess.Result checked(Subprocess.Result result) throws IOException {
        if (!result.succeeded()) {
            throw new IOException("Cannot use this clone's git config: " + OneLine.of(result.errors(), 200));
        }
        return result;
    }
}
