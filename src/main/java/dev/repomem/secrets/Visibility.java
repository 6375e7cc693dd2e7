package dev.repomem.secrets;

import dev.repomem.git.Git;
import dev.repomem.git.Remotes;
import dev.repomem.secrets.Exposure.Level;
import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.Subprocess;
import dev.repomem.system.Task;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;

/**
 * Decides whether remotes are private. One is if its forge's tool or a person says so, and nothing shows otherwise.
 *
 * <p>Each call asks afresh, takes about four seconds at most and never throws: whatever goes wrong means "not private".
 */
public final class Visibility {
    private static final Duration LIMIT = Duration.ofSeconds(4);
    private static final int LONGEST_NAME = 200;

    private final Git git;
    private final List<String> trustedRemotes;
    private final Duration limit;

    private record Judgement(Level level, String reason) {}

    /** A trusted remote is a host or the start of a host and path, such as {@code *.corp.example/platform}. */
    public Visibility(Git git, List<String> trustedRemotes) {
        this(git, trustedRemotes, LIMIT);
    }

    Visibility(Git git, List<String> trustedRemotes, Duration limit) {
        this.git = git;
        this.trustedRemotes = List.copyOf(trustedRemotes);
        this.limit = limit;
    }

    /** Judges all of the repository's remotes together. */
    public Verdict ofRemotes() {
        try (Inquiry inquiry = new Inquiry()) {
            return inquiry.judge(new Remotes(git).urls());
        } catch (IOException e) {
            return unreadable();
        }
    }

    /** Judges the destination of one push, as git has rewritten it. The verdict names that URL alone. */
    public Verdict of(String url) {
        try (Inquiry inquiry = new Inquiry()) {
            return inquiry.judge(List.of(url));
        } catch (IOException e) {
            return unreadable();
        }
    }

    /** Returns the URLs that {@link #ofRemotes} would name, and asks nobody. */
    public List<String> remoteUrls() throws IOException {
        return shown(new Remotes(git).urls());
    }

    private static List<String> shown(List<String> urls) {
        return urls.stream().map(RemoteUrl::shown).distinct().sorted().toList();
    }

    /** Git's own words are left out, since they can quote a URL with its password. */
    private static Verdict unreadable() {
        return new Verdict(false, "git cannot list the repository's remotes", List.of());
    }

    /** The questions of one call, which share a deadline. Closing it ends those that are still open. */
    private final class Inquiry implements AutoCloseable {
        private final long deadline = System.nanoTime() + limit.toNanos();
        private final Environment environment = git.environment().in(git.tree().root());
        private final ExecutorService threads = Task.pool("visibility");

        Verdict judge(List<String> urls) throws IOException {
            Trust.Grant grant = new Trust(git).read();
            if (urls.isEmpty()) {
                boolean trusted = grant.coversHavingNoRemote();
                return new Verdict(
                        trusted, "the repository has no remote" + (trusted ? " and counts as private" : ""), urls);
            }
            List<Future<Judgement>> pending = new ArrayList<>();
            for (String url : urls) {
                pending.add(threads.submit(() -> examine(url, grant)));
            }
            List<Judgement> judgements = new ArrayList<>();
            for (Future<Judgement> judgement : pending) {
                // Each keeps to the deadline itself, and needs a moment more to say so.
                judgements.add(awaited(judgement, timeLeft().plusSeconds(1))
                        .orElse(new Judgement(Level.UNKNOWN, "the visibility of a remote could not be checked")));
            }
            Optional<Judgement> worst = judgements.stream()
                    .filter(judgement -> judgement.level() != Level.PRIVATE)
                    .min(Comparator.comparing(Judgement::level));
            String reason = worst.map(Judgement::reason)
                    .orElse(judgements.stream()
                            .map(Judgement::reason)
                            .distinct()
                            .collect(Collectors.joining(" and ")));
            return new Verdict(worst.isEmpty(), reason, shown(urls));
        }

        @Override
        public void close() {
            threads.shutdownNow();
        }

        private Judgement examine(String url, Trust.Grant grant) throws IOException {
            Optional<RemoteUrl> parsed = RemoteUrl.parse(url);
            if (parsed.isEmpty()) {
                return judgement(RemoteUrl.shown(url), Exposure.unknown("there is no forge to ask"), grant.covers(url));
            }
            RemoteUrl remote = resolved(parsed.get());
            boolean trusted = grant.covers(url) || trustedRemotes.stream().anyMatch(remote::matches);
            return judgement(remote.name(), ask(remote), trusted);
        }

        private Exposure ask(RemoteUrl remote) {
            List<Future<Exposure>> answers = new ArrayList<>();
            for (Forge forge : Forge.candidates(remote)) {
                answers.add(threads.submit(() -> forge.ask(remote, environment, timeLeft())));
            }
            Future<Boolean> probe = threads.submit(() -> new AnonymousProbe(environment).canRead(remote, limit));
            if (awaited(probe, timeLeft()).orElse(false)) {
                return Exposure.known(Level.PUBLIC);
            }
            return answers.stream()
                    .map(answer ->
                            awaited(answer, timeLeft().plusMillis(250)).orElse(Exposure.unknown("no answer came")))
                    .reduce(Exposure::and)
                    .orElseThrow();
        }

        /** The host of an ssh URL can be an alias, and then says nothing of where a push goes. */
        private RemoteUrl resolved(RemoteUrl remote) throws IOException {
            String host = remote.host();
            if (remote.scheme().equals("ssh")
                    && Subprocess.find(environment, "ssh").isPresent()) {
                String login = remote.user().isEmpty() ? host : remote.user() + "@" + host;
                host = Subprocess.run(environment, List.of("ssh", "-G", login), timeLeft())
                        .text()
                        .lines()
                        .filter(line -> line.matches("hostname \\w[\\w.-]*"))
                        .map(line -> line.substring("hostname ".length()).toLowerCase(Locale.ROOT))
                        .findFirst()
                        .orElse(host);
            }
            return remote.at(Forge.mainHost(host));
        }

        private Duration timeLeft() {
            return Duration.ofNanos(Math.max(0, deadline - System.nanoTime()));
        }
    }

    private static Judgement judgement(String remote, Exposure exposure, boolean trusted) {
        String name = OneLine.of(remote, LONGEST_NAME);
        if (exposure.level() != Level.UNKNOWN) {
            return new Judgement(
                    exposure.level(), name + " is " + exposure.level().name().toLowerCase(Locale.ROOT));
        }
        return trusted
                ? new Judgement(Level.PRIVATE, name + " counts as private")
                : new Judgement(
                        Level.UNKNOWN, "the visibility of " + name + " is unknown (" + exposure.obstacle() + ")");
    }

    private static <T> Optional<T> awaited(Future<T> answer, Duration limit) {
        try {
            return Optional.of(answer.get(limit.toNanos(), TimeUnit.NANOSECONDS));
        } catch (ExecutionException | TimeoutException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }
}
