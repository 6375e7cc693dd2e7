package dev.repomem.git;

import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a repository's commits come from and can go to. Only settings are read; no remote is contacted. */
public final class Remotes {
    private static final Pattern CHOICE = Pattern.compile("remote\\.pushdefault|branch\\..*\\.(push)?remote");
    private static final Pattern LISTED = Pattern.compile("([^\t]+)\t(?:(.*) \\((?:fetch|push)\\)(?: \\[[^\\]]*])?)?");

    private final Git git;

    public Remotes(Git git) {
        this.git = git.offline();
    }

    /**
     * Returns every fetch and push URL after git's rewriting, sorted and without repeats. That includes a URL that a
     * branch has in place of a remote's name. They may hold passwords.
     */
    public List<String> urls() throws IOException {
        Set<String> urls = new TreeSet<>();
        List<Query> allOfEach = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (String line : listing().lines().toList()) {
            Matcher remote = LISTED.matcher(line);
            if (!remote.matches()) {
                throw new IOException("the name or URL of a remote holds a control character");
            }
            if (remote.group(2) != null) {
                urls.add(remote.group(2));
                if (names.add(remote.group(1))) {
                    allOfEach.add(new Query(git, "remote", "get-url", "--all", "--", remote.group(1)));
                }
            }
        }
        // The listing has every push URL but only the first for fetching. This fails for a remote that is not the
        // clone's own, which the listing has covered.
        for (Query query : allOfEach) {
            Subprocess.Result result = query.result();
            if (result.succeeded()) {
                urls.addAll(result.text().lines().toList());
            }
        }
        return List.copyOf(urls);
    }

    /** Gives each bare URL a remote for this one command, so that git rewrites it as it would for a push. */
    private String listing() throws IOException {
        Git withUrls = git;
        List<String> command = new ArrayList<>();
        for (String url : bareUrls()) {
            // A variable, since anybody on the machine can read a command line.
            String variable = "REPOMEM_BARE_URL_" + command.size();
            withUrls = withUrls.with(variable, url);
            command.add("--config-env=remote." + variable + ".url=" + variable);
        }
        return Git.finish(withUrls.start(Git.NO_INPUT, Git.joined(command, List.of("remote", "--verbose"))))
                .text();
    }

    private Set<String> bareUrls() throws IOException {
        Set<String> chosen = new TreeSet<>();
        Set<String> keys = new HashSet<>();
        for (String setting : Git.records(Git.checked(git.run("config", "--list", "-z")))) {
            String[] parts = setting.split("\n", 2);
            keys.add(parts[0]);
            if (parts.length == 2 && CHOICE.matcher(parts[0]).matches()) {
                chosen.add(parts[1]);
            }
        }
        chosen.removeIf(name -> keys.contains("remote." + name + ".url") || !isLocation(name));
        return chosen;
    }

    /** A dot is this repository, and a plain word the name of a remote that is gone, unless a folder has that name. */
    private boolean isLocation(String name) {
        return !name.isEmpty()
                && !name.equals(".")
                && (name.contains(":")
                        || name.contains("/")
                        || Files.exists(git.tree().root().resolve(name)));
    }
}
