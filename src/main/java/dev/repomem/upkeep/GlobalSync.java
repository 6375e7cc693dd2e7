package dev.repomem.upkeep;

import dev.repomem.git.Git;
import dev.repomem.git.Operation;
import dev.repomem.git.Peer;
import dev.repomem.git.TreeMerge;
import dev.repomem.store.Card;
import dev.repomem.store.CaughtUp;
import dev.repomem.store.Delivery;
import dev.repomem.store.Layout;
import dev.repomem.store.Store;
import dev.repomem.store.Transaction;
import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Carries the global scope between machines through its git remote. It merges and never rewrites, and whatever two
 * machines did to one entry, both versions survive and the store stays in use. Only the merge holds the store's lock,
 * so a slow network keeps no writer waiting.
 */
public final class GlobalSync implements AutoCloseable {
    private static final int ATTEMPTS = 4;

    /** What a forge puts into a new repository. */
    private static final Pattern HARMLESS =
            Pattern.compile("(?i)(readme|licen[cs]e)[^/]*|\\.gitignore|\\.gitattributes|\\.memory/.*");

    private final Environment environment;
    private final Store store;
    private final Function<Path, TreeMerge.Resolver> resolvers;
    private final Set<String> pulled = new HashSet<>();
    private final List<String> notes = new ArrayList<>();

    /**
     * What a sync did. It counts entries that were added, changed or deleted.
     *
     * @param notes what the person should look at
     * @param unfinished why something stayed on this machine, if it did
     */
    public record Report(int pulled, int pushed, List<String> notes, Optional<UserError> unfinished) {}

    /** The function makes a resolver that works in a scratch folder. */
    public GlobalSync(Environment environment, Clock clock, Function<Path, TreeMerge.Resolver> resolvers) {
        this.environment = environment;
        this.store = new Store(Layout.global(environment.repomemHome()), environment, clock);
        this.resolvers = resolvers;
    }

    /** Syncs once. A URL becomes the remote first, if it can be read and holds nothing but memory. */
    public Report run(Optional<String> url) throws IOException {
        if (url.isPresent() && store.git().isEmpty()) {
            Transaction lock = store.begin();
            try (lock) {
                Git.init(store.layout().root(), environment);
            }
        }
        Git git = store.git().orElseThrow(GlobalSync::noRemote);
        requireIdle(git);
        Peer peer = url.isPresent() ? pointAt(url.get(), git) : Peer.of(git).orElseThrow(GlobalSync::noRemote);
        TreeMerge history = new TreeMerge(git);
        CaughtUp backlog = store.commitBacklog();
        Peer.Tip tip = fetch(peer, history);
        for (int attempt = 1; ; attempt++) {
            if (tip.commitId().isPresent()) {
                pull(tip.commitId().get(), history);
            }
            Optional<String> head = history.head();
            if (head.isEmpty() || head.equals(tip.commitId())) {
                return report(0, leftBehind(backlog, history));
            }
            Optional<UserError> refusal = guard(git, peer, head.get());
            if (refusal.isPresent()) {
                return report(0, refusal);
            }
            try {
                peer.push(head.get(), tip.branch());
                return report(entries(history.changed(tip.commitId(), head)).size(), leftBehind(backlog, history));
            } catch (UserError rejected) {
                // Another machine may have pushed first.
                Peer.Tip before = tip;
                tip = fetch(peer, history);
                if (tip.equals(before) || attempt == ATTEMPTS) {
                    return report(0, Optional.of(rejected));
                }
            }
        }
    }

    @Override
    public void close() {
        store.close();
    }

    private Peer pointAt(String given, Git git) throws IOException {
        // Git runs in the store, where a relative path would mean another folder.
        String url = given.contains(":") ? given : environment.resolve(given).toString();
        Optional<Peer> existing = Peer.of(git);
        String before = existing.isPresent() ? existing.get().url() : "";
        Peer peer = existing.isPresent() ? existing.get() : Peer.add(git, url);
        try {
            peer.setUrl(url);
            fetch(peer, new TreeMerge(git));
            return peer;
        } catch (IOException | UserError e) {
            if (existing.isPresent()) {
                peer.setUrl(before);
            } else {
                peer.remove();
            }
            throw e;
        }
    }

    /** The URL of a project, given by mistake, would put a person's notes on the team's branch. */
    private static Peer.Tip fetch(Peer peer, TreeMerge history) throws IOException {
        Peer.Tip tip = peer.fetch();
        if (tip.commitId().isPresent() && history.baseWith(tip.commitId().get()).isEmpty()) {
            for (String path : history.changed(Optional.empty(), tip.commitId())) {
                if (!HARMLESS.matcher(path).matches()) {
                    throw new UserError("The remote is not a global memory: it holds " + OneLine.of(path, 200))
                            .withHint("Nothing was pulled or pushed. Give the global memory a repository of its own:"
                                    + " repomem sync --remote URL");
                }
            }
        }
        return tip;
    }

    private void pull(String theirs, TreeMerge history) throws IOException {
        Transaction lock = store.begin();
        try (lock) {
            Optional<String> before = history.head();
            Path scratch = Files.createTempDirectory(store.layout().root().resolve(".git"), "repomem-sync-");
            TreeMerge.Outcome outcome;
            try {
                String message = (store.settings().commitPrefix() + " merge the remote's changes").strip();
                outcome = history.merge(theirs, message, resolvers.apply(scratch), scratch);
            } finally {
                remove(scratch);
            }
            pulled.addAll(entries(history.changed(before, history.head())));
            outcome.revived()
                    .forEach(path ->
                            notes.add("Kept " + shown(path) + ": one machine deleted it and another changed it."));
            outcome.copies()
                    .forEach((path, copy) ->
                            notes.add("Could not merge " + shown(path) + ", so the remote's version is in "
                                    + shown(copy) + ". Keep what you want in one, and delete the other."));
        }
    }

    /** The remote may have become public, or been replaced, since a credential was kept. */
    private Optional<UserError> guard(Git git, Peer peer, String head) throws IOException {
        String update = "HEAD " + head + " HEAD " + "0".repeat(head.length());
        for (String url : peer.pushUrls()) {
            Optional<PushGuard.Refusal> refusal = PushGuard.check(git, store.settings(), url, update);
            if (refusal.isPresent()) {
                List<String> places = refusal.get().places();
                return Optional.of(new UserError("Nothing was pushed: " + places.get(0)
                                + (places.size() > 1
                                        ? " and " + (places.size() - 1) + " more hold credentials"
                                        : " holds a credential")
                                + ", and " + refusal.get().reason())
                        .withHint(
                                "Sync with a private remote, or take it out of that commit; deleting an entry leaves it"
                                        + " in history. SECURITY.md in repomem's docs has the steps."));
            }
        }
        return Optional.empty();
    }

    private Optional<UserError> leftBehind(CaughtUp backlog, TreeMerge history) throws IOException {
        // The ledger can now drop what the remote has, and would else offer back what another machine deletes.
        store.commitBacklog();
        List<String> files = history.uncommitted(Layout.MEMORY_FOLDER);
        if (files.isEmpty()) {
            return Optional.empty();
        }
        String what = "Not committed, and so not pushed: " + shown(files.get(0))
                + (files.size() > 1 ? " and " + (files.size() - 1) + " more" : "");
        return Optional.of(
                backlog.delivery() instanceof Delivery.Deferred deferred
                        ? new UserError(what + ", since " + deferred.why()).withHint("Mend that, then sync again.")
                        : new UserError(what)
                                .withHint("Commit hand edits with git in "
                                        + store.layout().root() + ", then sync again."));
    }

    private Report report(int pushed, Optional<UserError> unfinished) throws IOException {
        for (Card card : store.contents().cards()) {
            if (card.conflicted()) {
                String id = OneLine.of(card.id(), 120);
                notes.add("Disputed: " + id + " was changed on two machines. `repomem get " + id
                        + "` shows both versions, and `repomem update` settles it.");
            }
        }
        return new Report(pulled.size(), pushed, notes, unfinished);
    }

    private String shown(String path) {
        return OneLine.of(store.layout().shown(path), 400);
    }

    private static List<String> entries(Set<String> paths) {
        return paths.stream().filter(Layout::isEntryPath).toList();
    }

    private static void requireIdle(Git git) {
        Optional<Operation> operation = git.tree().operation();
        if (operation.isPresent()) {
            throw new UserError("A " + operation.get().word() + " is in progress in "
                            + git.tree().root())
                    .withHint("Finish or abort it with git, then sync again.");
        }
    }

    private static void remove(Path scratch) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(scratch)) {
            for (Path file : files) {
                Files.delete(file);
            }
        }
        Files.delete(scratch);
    }

    private static UserError noRemote() {
        return new UserError("The global memory has no remote to sync with")
                .withHint("Make an empty, private git repository, and on each machine run: repomem sync --remote URL");
    }
}
