package dev.repomem.git;

import dev.repomem.system.DurableFiles;
import dev.repomem.system.Environment;
import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The remote of a server's own clone. No failure shows the user name or password in its URL. */
public final class Origin {
    private static final Duration TO_LIST = Duration.ofSeconds(30);
    private static final Duration TO_PUSH = Duration.ofMinutes(2);
    private static final Duration TO_FETCH = Duration.ofMinutes(10);
    private static final Duration TO_CLONE = Duration.ofHours(1);
    private static final String TRACKING = "refs/remotes/origin/";

    /** What the repository holds runs no hook and makes no link, and what git reports as done is on disk. */
    private static final List<String> SETTINGS = List.of(
            "core.hooksPath=/dev/null",
            "core.symlinks=false",
            "core.autocrlf=false",
            "core.fsmonitor=false",
            "core.fsync=committed,reference",
            "submodule.recurse=false",
            "gc.autoDetach=false",
            "maintenance.autoDetach=false",
            "i18n.commitEncoding=UTF-8");

    private final Git git;
    private final String url;

    /** The remote did not answer, or said no. */
    public static final class Failure extends IOException {
        private Failure(String message) {
            super(message);
        }
    }

    /** The remote's branches with their commits, and the name of the one that it calls its default, if it does. */
    public record Branches(Map<String, String> tips, Optional<String> head) {
        private static final String HEAD_IS = "ref: " + Git.BRANCHES;

        /** Returns the command whose output {@link #in} reads. */
        static List<String> command(String remote) {
            return List.of("ls-remote", "--symref", "--", remote, "HEAD", Git.BRANCHES + "*");
        }

        /** The branches come in the order of their names. */
        static Branches in(String listing) {
            Map<String, String> tips = new TreeMap<>();
            Optional<String> head = Optional.empty();
            for (String line : listing.lines().toList()) {
                String[] fields = line.split("\t", 2);
                if (fields[0].startsWith(HEAD_IS) && line.endsWith("\tHEAD")) {
                    head = Optional.of(fields[0].substring(HEAD_IS.length()));
                } else if (fields.length == 2 && ObjectFormat.isId(fields[0]) && fields[1].startsWith(Git.BRANCHES)) {
                    tips.put(fields[1].substring(Git.BRANCHES.length()), fields[0]);
                }
            }
            return new Branches(tips, head);
        }
    }

    private Origin(Git git, String url) {
        this.git = git;
        this.url = url;
    }

    /** Clones into a folder that is not there yet, and checks nothing out. A killed clone leaves only a draft. */
    public static void cloneInto(Path folder, String url, Environment environment) throws IOException {
        Path parent = DurableFiles.folderOf(folder);
        Path draft = parent.resolve(".draft-" + folder.getFileName());
        remove(draft);
        List<String> command = new ArrayList<>(List.of(
                "clone",
                "--quiet",
                "--no-checkout",
                "--no-local",
                "--single-branch",
                "--no-tags",
                "--template=",
                "--origin=origin"));
        SETTINGS.forEach(setting -> command.add("--config=" + setting));
        command.addAll(List.of("--", url, draft.toString()));
        new Origin(new Git(new WorkTree(parent, draft, draft), environment), url).online(TO_CLONE, command);
        Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Points a clone at its URL, which may have a new password since the last start. */
    public static Origin of(Git git, String url) throws IOException {
        configure(git, "remote.origin.url", url);
        // Every fetch names its branches. This only makes git record a push to any of them.
        configure(git, "remote.origin.fetch", "+" + Git.BRANCHES + "*:" + TRACKING + "*");
        return new Origin(git, url);
    }

    private static void configure(Git git, String key, String value) throws IOException {
        if (!git.run("config", "--local", key).text().equals(value)) {
            Git.checked(git.run("config", "--local", "--replace-all", "--", key, value));
        }
    }

    /** Returns every URL that a push goes to, after git's rewriting. They may hold passwords. */
    public List<String> pushUrls() throws IOException {
        return Git.checked(git.run("remote", "get-url", "--push", "--all", "origin"))
                .text()
                .lines()
                .toList();
    }

    public Branches branches() throws IOException {
        return Branches.in(online(TO_LIST, Branches.command("origin")));
    }

    /** Fetches branches and returns their commits, which may be newer than those that were listed. */
    public Map<String, String> fetch(Set<String> branches) throws IOException {
        List<String> fetch = new ArrayList<>(
                List.of("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "origin"));
        branches.forEach(branch -> fetch.add("+" + Git.BRANCHES + branch + ":" + TRACKING + branch));
        online(TO_FETCH, fetch);
        Map<String, String> tips = new HashMap<>();
        for (String branch : branches) {
            tips.put(
                    branch,
                    Git.checked(git.run("rev-parse", "--verify", TRACKING + branch))
                            .text());
        }
        return tips;
    }

    /** Drops the record of a branch that the remote no longer has. */
    public void forget(String branch) throws IOException {
        Git.checked(git.run("update-ref", "-d", TRACKING + branch));
    }

    /**
     * Moves a branch on from the commit that it was seen at, or makes it if it was not seen. A plain push would also
     * succeed where somebody has just deleted or rewound the branch, and bring back what they removed.
     */
    public void push(String commitId, String branch, Optional<String> seen) throws IOException {
        if (seen.isPresent()
                && !git.run("merge-base", "--is-ancestor", seen.get(), commitId).succeeded()) {
            throw new IOException("The commit to push does not follow from the remote's " + branch);
        }
        online(
                TO_PUSH,
                List.of(
                        "push",
                        "--quiet",
                        "--no-follow-tags",
                        "--recurse-submodules=no",
                        "--force-with-lease=" + Git.BRANCHES + branch + ":" + seen.orElse(""),
                        "origin",
                        commitId + ":" + Git.BRANCHES + branch));
    }

    private String online(Duration limit, List<String> command) throws IOException {
        Subprocess.Result result;
        try {
            result = git.with("GCM_INTERACTIVE", "never")
                    .start(Git.NO_INPUT, command)
                    .await(limit);
        } catch (InterruptedIOException silent) {
            throw new Failure("git " + command.get(0) + ": " + silent.getMessage());
        }
        if (!result.succeeded()) {
            throw new Failure("git " + command.get(0) + ": " + RemoteComplaint.of(result, url));
        }
        return result.text();
    }

    private static void remove(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
