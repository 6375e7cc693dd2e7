package dev.repomem.hosting;

import dev.repomem.git.Origin;
import dev.repomem.git.OwnClone;
import dev.repomem.git.Patch;
import dev.repomem.hosting.ProjectLog.Event;
import dev.repomem.secrets.Verdict;
import dev.repomem.secrets.Visibility;
import dev.repomem.settings.Settings;
import dev.repomem.system.OneLine;
import dev.repomem.system.Plural;
import dev.repomem.upkeep.PushGuard;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps one clone in step with its remote: fetches, replays the own commits on the new tip, and pushes them. For one thread at a time. */
final class Exchange {
    private static final int COMMITS_BETWEEN_TIDYING = 100;
    private static final Duration LONGEST_TURN = Duration.ofSeconds(5);
    private static final int PAUSE_IN_MILLIS = 25;

    private final ListedProject project;
    private final Workspace workspace;
    private final Origin origin;
    private final Replicas replicas;
    private final Freshness freshness;
    private final ProjectLog log;
    private @Nullable RemoteTips tips;
    private Set<String> reported = Set.of();
    private List<String> reportedIgnored = List.of();
    private int pushedSinceTidying;

    /** Set before a push, since one can succeed without saying so. */
    private boolean owesAnnouncement;

    /** The remote answers, and did not take a push that nobody raced. */
    static final class Refused extends IOException {
        private Refused(Origin.Failure cause) {
            super(cause.getMessage(), cause);
        }
    }

    Exchange(ListedProject project, Workspace workspace, Replicas replicas, Freshness freshness, ProjectLog log)
            throws IOException {
        this.project = project;
        this.workspace = workspace;
        this.origin = Origin.of(workspace.git(), project.url());
        this.replicas = replicas;
        this.freshness = freshness;
        this.log = log;
        // An earlier run may have been killed between a push and its announcement.
        this.owesAnnouncement = OwnClone.isCheckedOut(workspace.git().tree().root());
    }

    /** Tells whether the other replicas have still to be told of a push. */
    boolean owesAnnouncement() {
        return owesAnnouncement;
    }

    /**
     * Pushes all that may be pushed, however many races it loses. It fetches first if asked to, or if the remote is known
     * to have moved.
     */
    void run(boolean fetch) throws IOException {
        List<Patch> own = fetch || tips == null ? pull() : settle(workspace.stock());
        while (!own.isEmpty()) {
            if (awaitTurn()) {
                own = pull();
            }
            List<Patch> cleared = cleared(own);
            if (cleared.isEmpty()) {
                acknowledge(Set.of());
                return;
            }
            RemoteTips before = Objects.requireNonNull(tips);
            try {
                push(cleared, before);
                return;
            } catch (Origin.Failure rejected) {
                replicas.claimTurn(project.name());
                own = pull();
                if (before.equals(tips)) {
                    throw new Refused(rejected);
                }
            }
        }
    }

    private List<Patch> pull() throws IOException {
        // Read first: whatever was announced by now is in the fetch.
        long pushes = replicas.news(project.name()).map(Replicas.News::pushes).orElse(freshness.seen());
        RemoteTips listed = RemoteTips.of(project, origin.branches(), workspace.branch());
        Workspace.Stock stock;
        if (listed.equals(tips)) {
            freshness.fetched(pushes);
            stock = workspace.stock();
        } else {
            if (listed.ofDestination().isEmpty()) {
                origin.forget(listed.destination());
            }
            RemoteTips fetched = listed.byBranch().isEmpty()
                    ? listed
                    : listed.with(origin.fetch(listed.byBranch().keySet()));
            // Should the move fail half way, the next exchange must not trust the tips from before it.
            tips = null;
            stock = workspace.rebase(fetched, workspace.baseFor(fetched));
            tips = fetched;
            freshness.fetched(pushes);
        }
        return settle(stock);
    }

    private List<Patch> settle(Workspace.Stock stock) {
        reportIgnored();
        if (!stock.arrived().isEmpty() || (owesAnnouncement && stock.own().isEmpty())) {
            acknowledge(stock.arrived());
        }
        return stock.own();
    }

    private void reportIgnored() {
        List<String> ignored = workspace.ignored();
        if (!ignored.isEmpty() && !ignored.equals(reportedIgnored)) {
            log.event(
                    project.name(),
                    Event.HELD_BACK,
                    OneLine.of(
                            "entries are not committed, since git ignores them: " + String.join(", ", ignored), 2000));
        }
        reportedIgnored = ignored;
    }

    private void push(List<Patch> patches, RemoteTips before) throws IOException {
        String last = patches.get(patches.size() - 1).id();
        owesAnnouncement = true;
        origin.push(last, before.destination(), before.ofDestination());
        workspace.branch().markPushed(last);
        tips = before.with(Map.of(before.destination(), last));
        log.event(
                project.name(),
                Event.PUSHED,
                Plural.of(patches.size(), "commit") + " to " + before.destination() + ", up to " + last);
        acknowledge(Patch.ids(patches));
        pushedSinceTidying += patches.size();
        if (pushedSinceTidying >= COMMITS_BETWEEN_TIDYING) {
            pushedSinceTidying = 0;
            workspace.branch().tidy();
        }
    }

    /** The others are told before the callers, whose next call may go to any of them. */
    private void acknowledge(Set<String> commitIds) {
        if (owesAnnouncement) {
            Optional<Long> pushes = replicas.announce(project.name());
            pushes.ifPresent(freshness::announced);
            owesAnnouncement = pushes.isEmpty();
        }
        workspace
                .outbox()
                .pushed(
                        commitIds,
                        owesAnnouncement
                                ? List.of("The server's other replicas may show it only in a moment.")
                                : List.of());
    }

    /** Lets a replica that lost a race go first, and tells whether the remote has moved since the last fetch. */
    private boolean awaitTurn() throws InterruptedIOException {
        long deadline = System.nanoTime() + LONGEST_TURN.toNanos();
        Optional<Replicas.News> news = replicas.news(project.name());
        while (news.filter(Replicas.News::anothersTurn).isPresent() && System.nanoTime() - deadline < 0) {
            try {
                Thread.sleep(PAUSE_IN_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("Interrupted while another replica was pushing");
            }
            news = replicas.news(project.name());
        }
        if (news.isEmpty() || news.get().pushes() == freshness.seen()) {
            return false;
        }
        // A replica that has to replay first would otherwise always lose to one that has not.
        replicas.claimTurn(project.name());
        return true;
    }

    /** Returns the commits that may go. The remote may have become public, or been replaced, since a credential was kept. */
    private List<Patch> cleared(List<Patch> own) throws IOException {
        Set<String> holders = holdingCredentials(own);
        Optional<String> danger = holders.isEmpty() ? Optional.empty() : whyNotPrivate();
        if (danger.isEmpty()) {
            return own;
        }
        List<Patch> ordered = settle(workspace.putLast(holders));
        holders = holdingCredentials(ordered);
        int free = 0;
        while (free < ordered.size() && !holders.contains(ordered.get(free).id())) {
            free++;
        }
        List<Patch> held = ordered.subList(free, ordered.size());
        if (free < ordered.size() && held.size() > holders.size()) {
            // What stands behind the first of them has only just been written or freed.
            return cleared(ordered);
        }
        workspace
                .outbox()
                .heldBack(
                        holders,
                        "it holds a credential, and the remote is not known to be private."
                                + " Deleting the entry, or updating it without the credential, ends that");
        Set<String> paths =
                held.stream().flatMap(patch -> patch.paths().stream()).collect(Collectors.toCollection(TreeSet::new));
        if (!paths.isEmpty() && !paths.equals(reported)) {
            log.event(
                    project.name(),
                    Event.HELD_BACK,
                    OneLine.of(
                            "credentials are not pushed, since " + danger.get() + ": " + String.join(", ", paths),
                            2000));
        }
        reported = paths;
        return ordered.subList(0, free);
    }

    private Set<String> holdingCredentials(List<Patch> patches) throws IOException {
        Settings settings = workspace.settings();
        return workspace
                .branch()
                .leaving(
                        patches,
                        (path, content) -> !PushGuard.credentialsIn(path, content, settings)
                                .isEmpty());
    }

    private Optional<String> whyNotPrivate() throws IOException {
        Visibility visibility =
                new Visibility(workspace.git(), workspace.settings().trustedRemotes());
        return origin.pushUrls().stream()
                .map(visibility::of)
                .filter(verdict -> !verdict.isPrivate())
                .map(Verdict::reason)
                .findFirst();
    }
}
