package dev.repomem.git;

import dev.repomem.git.CommitResult.Reason;
import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What git makes of the user's settings. It takes four commands to learn, so it is kept while they stay the same. */
final class GitSetup {
    private static final Pattern VERSION = Pattern.compile("(\\d+)\\.(\\d+)");
    /** The first whose {@code update-ref --stdin} answers each request as it comes. */
    private static final int OLDEST_GIT = 2_34;

    private static final int FIRST_WITH_CORE_FSYNC = 2_36;
    /** A time zone can change, and git be upgraded, under the same settings. */
    private static final Duration KEPT_FOR = Duration.ofMinutes(5);

    private final List<String> listing;
    private final Instant learned;
    private final Map<String, String> settings = new HashMap<>();
    private final int version;
    private final ObjectFormat format;
    private final Path hooks;
    private final Subprocess.Result author;
    private final Subprocess.Result committer;

    /** The listing is that of {@code git config --list}, in which conditional includes are already resolved. */
    GitSetup(Git git, List<String> listing, Instant now) throws IOException, Deferral {
        this.listing = listing;
        this.learned = now;
        Query askVersion = new Query(git, "version");
        Query askLayout = new Query(git, "rev-parse", "--show-object-format", "--git-path", "hooks");
        Query askAuthor = new Query(git, "var", "GIT_AUTHOR_IDENT");
        Query askCommitter = new Query(git, "var", "GIT_COMMITTER_IDENT");
        for (String setting : listing) {
            String[] parts = setting.split("\n", 2);
            settings.put(parts[0], parts.length == 2 ? parts[1] : "true");
        }
        author = askAuthor.result();
        committer = askCommitter.result();
        Matcher number = VERSION.matcher(askVersion.answer().text());
        version = number.find() ? Integer.parseInt(number.group(1)) * 100 + Integer.parseInt(number.group(2)) : 0;
        if (version < OLDEST_GIT) {
            throw new Deferral(Reason.GIT_FAILED, "git 2.34 or newer is needed");
        }
        String[] layout = askLayout.answer().text().split("\n", 2);
        format = layout[0].equals("sha256") ? ObjectFormat.SHA256 : ObjectFormat.SHA1;
        hooks = git.tree().root().resolve(layout[1]);
    }

    boolean isCurrent(List<String> todaysListing, Instant now) {
        return listing.equals(todaysListing)
                && Duration.between(learned, now).abs().compareTo(KEPT_FOR) < 0;
    }

    ObjectFormat format() {
        return format;
    }

    Identity author() throws Deferral {
        return Identity.of(author);
    }

    Identity committer() throws Deferral {
        return Identity.of(committer);
    }

    boolean signs() {
        String value = settings.getOrDefault("commit.gpgsign", "").toLowerCase(Locale.ROOT);
        return !Set.of("", "false", "no", "off", "0").contains(value);
    }

    String commitEncoding() {
        return settings.getOrDefault("i18n.commitencoding", "UTF-8");
    }

    Optional<Path> hookFile(String event) {
        return Optional.of(hooks.resolve(event)).filter(Files::isExecutable);
    }

    /** Returns the sections, such as {@code hook.linter}, that name a hook in the settings rather than by a file. */
    List<String> configuredHooks(String event) {
        String ending = ".event\n" + event;
        return listing.stream()
                .filter(setting -> setting.startsWith("hook.") && setting.endsWith(ending))
                .map(setting -> setting.substring(0, setting.length() - ending.length()))
                .toList();
    }

    /** Returns the arguments of a command that writes: it runs no hook, and objects and refs are on disk when it ends. */
    List<String> writing(String... command) {
        List<String> options = new ArrayList<>(List.of("-c", "core.hooksPath=/dev/null"));
        for (String hook : Git.joined(configuredHooks("reference-transaction"), configuredHooks("post-index-change"))) {
            options.addAll(List.of("-c", hook + ".enabled=false"));
        }
        if (version < FIRST_WITH_CORE_FSYNC) {
            options.addAll(List.of("-c", "core.fsyncObjectFiles=true"));
        } else {
            String theirs = settings.getOrDefault("core.fsync", "none");
            options.addAll(
                    List.of("-c", "core.fsync=" + (theirs.equals("none") ? "" : theirs + ",") + "committed,reference"));
        }
        return Git.joined(options, List.of(command));
    }
}
