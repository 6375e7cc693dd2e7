package dev.repomem.store;

import dev.repomem.entry.Scope;
import dev.repomem.git.CommitRequest;
import dev.repomem.git.CommitResult;
import dev.repomem.git.Committer;
import dev.repomem.git.Git;
import dev.repomem.git.History;
import dev.repomem.git.IgnoreRules;
import dev.repomem.git.Operation;
import dev.repomem.git.Person;
import dev.repomem.settings.Settings;
import dev.repomem.store.Ledger.Stage;
import dev.repomem.system.OneLine;
import dev.repomem.system.Plural;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Carries writes from the ledger into the work tree and on into commits, as far as the repository's state allows. All
 * that changes anything runs under the store's lock.
 */
final class Courier implements AutoCloseable {
    private static final int SUBJECT_LENGTH = 72;
    private static final int SUBJECTS_LISTED = 50;

    private final Layout layout;
    private final Git git;
    private final Clock clock;
    private final Ledger ledger;
    private @Nullable Committer committer;

    Courier(Layout layout, Git git, Clock clock) {
        this.layout = layout;
        this.git = git;
        this.clock = clock;
        this.ledger = new Ledger(git.tree());
    }

    Git git() {
        return git;
    }

    Ledger ledger() {
        return ledger;
    }

    /** The global scope has no repository until its first write. */
    boolean hasRepository() {
        return Files.isDirectory(git.tree().commonDir().resolve("objects"));
    }

    Transaction.Receipt deliver(
            List<Edit> edits, String subject, Optional<Person> author, Settings settings, IntConsumer placed)
            throws IOException {
        if (layout.scope() == Scope.GLOBAL && !hasRepository()) {
            Git.init(layout.root(), git.environment());
        }
        boolean automatic = settings.whyNotCommit().isEmpty();
        List<Write> writes = new ArrayList<>();
        for (Edit edit : edits) {
            layout.requireNoLinks(edit.path());
            writes.add(
                    new Write(edit.path(), edit.base(), edit.content(), subject, clock.instant(), automatic, author));
        }
        Optional<String> busy = busy();
        if (busy.isPresent()) {
            return new Transaction.Receipt(holdBack(edits, writes, busy.get()), CaughtUp.NOTHING);
        }
        List<Path> setAside = placeWaiting();
        CaughtUp earlier = commitEarlier(automatic ? due(false) : List.of(), setAside, settings);
        int done = 0;
        for (List<Edit> batch : Batches.of(edits)) {
            if (batch.size() == 1) {
                place(writes.get(done));
            } else {
                placeAll(batch, writes.subList(done, done + batch.size()));
            }
            done += batch.size();
            placed.accept(done);
        }
        Delivery delivery = automatic || writes.isEmpty()
                ? commit(writes, subjectLine(subject, settings), settings)
                : new Delivery.LeftToUser(settings.whyNotCommit().orElseThrow());
        new Pruner(ledger, layout, git, clock).pruneIfDue();
        return new Transaction.Receipt(delivery, earlier);
    }

    CaughtUp commitBacklog(Settings settings) throws IOException {
        Optional<String> busy = busy();
        if (busy.isPresent()) {
            int pending = backlog().pending();
            return pending == 0
                    ? CaughtUp.NOTHING
                    : new CaughtUp(pending, new Delivery.Waiting(busy.get()), List.of(), List.of());
        }
        List<Path> setAside = placeWaiting();
        CaughtUp caughtUp = commitEarlier(due(true), setAside, settings);
        new Pruner(ledger, layout, git, clock).prune();
        return caughtUp;
    }

    Backlog backlog() throws IOException {
        int pending = ledger.list(Stage.WAITING).size();
        List<Path> stranded = new ArrayList<>(ledger.setAside());
        Map<Path, Write> orphans = ledger.ofRemovedWorktrees();
        List<Write> unheld = onNoBranch(List.copyOf(orphans.values()));
        orphans.forEach((record, write) -> {
            if (write.content() != null && unheld.contains(write)) {
                stranded.add(record);
            }
        });
        for (Write write : onNoBranch(ledger.list(Stage.UNCOMMITTED))) {
            String version = versionOnDisk(write);
            if (version.equals(write.version())) {
                pending += write.automatic() ? 1 : 0;
            } else if (version.equals(write.base()) && write.content() != null) {
                stranded.add(ledger.record(Stage.UNCOMMITTED, write.path()));
            }
        }
        return new Backlog(pending, stranded);
    }

    /** Returns a file's versions that are committed, or on their way from the gate into a commit. */
    List<byte[]> versionsOf(String path) throws IOException {
        List<byte[]> versions = new ArrayList<>();
        History history = new History(git);
        history.committed(path).ifPresent(versions::add);
        history.incoming(path).ifPresent(versions::add);
        for (Stage stage : Stage.values()) {
            ledger.find(stage, path).map(Write::content).ifPresent(versions::add);
        }
        return versions;
    }

    @Override
    public void close() {
        if (committer != null) {
            committer.close();
        }
    }

    /** Leaves out the writes that the user has committed, of which the ledger learns only later. */
    private List<Write> onNoBranch(List<Write> writes) {
        if (writes.isEmpty()) {
            return writes;
        }
        Instant since = writes.stream()
                .map(Write::time)
                .min(Comparator.naturalOrder())
                .orElseThrow()
                .minus(History.WRONG_CLOCKS);
        History history = new History(git);
        try {
            Set<String> touched =
                    history.lastCommitTimes(Layout.MEMORY_FOLDER, since).keySet();
            List<Write> left = new ArrayList<>();
            for (Write write : writes) {
                if (!touched.contains(write.path())
                        || history.versionsOnBranches(write.path(), since).stream()
                                .map(file -> file.map(EntryFile::versionOf).orElse(EntryFile.ABSENT))
                                .noneMatch(write.version()::equals)) {
                    left.add(write);
                }
            }
            return left;
        } catch (IOException e) {
            // A needless warning is better than a missing one.
            return writes;
        }
    }

    private Optional<String> busy() {
        return git.tree().operation().map(Operation::inProgress);
    }

    /** A file changed now would block the operation or be erased by its abort, unless it settles a conflict. */
    private Delivery holdBack(List<Edit> edits, List<Write> writes, String why) throws IOException {
        boolean settled = false;
        for (int i = 0; i < writes.size(); i++) {
            Write write = writes.get(i);
            Optional<Write> earlier = ledger.find(Stage.WAITING, write.path());
            boolean builtOnEarlier =
                    earlier.isPresent() && earlier.get().version().equals(write.base());
            if (earlier.isPresent() && !builtOnEarlier) {
                ledger.setAside(earlier.get());
            }
            if (edits.get(i).settlesDispute()) {
                place(write);
                settled = true;
            } else {
                ledger.add(builtOnEarlier ? write.following(earlier.get()) : write);
            }
        }
        return settled
                ? new Delivery.LeftToUser(why + "; `git add` the settled file and carry on with it")
                : new Delivery.Waiting(why);
    }

    private void place(Write write) throws IOException {
        ledger.add(write);
        try {
            layout.place(write.path(), write.content());
        } catch (IOException | UserError e) {
            ledger.withdraw(write);
            throw e;
        }
        ledger.markPlaced(write);
    }

    private void placeAll(List<Edit> additions, List<Write> writes) throws IOException {
        try {
            ledger.addAll(writes);
            layout.placeAll(additions);
        } catch (IOException | UserError e) {
            for (Write write : writes) {
                if (versionOnDisk(write).equals(write.version())) {
                    ledger.markPlaced(write);
                } else {
                    ledger.withdraw(write);
                }
            }
            throw e;
        }
        for (Write write : writes) {
            ledger.markPlaced(write);
        }
    }

    /** Moves the waiting writes into the work tree, never over a newer change, and returns those that lost to one. */
    private List<Path> placeWaiting() throws IOException {
        List<Path> setAside = new ArrayList<>();
        for (Write write : ledger.list(Stage.WAITING)) {
            String version = versionOnDisk(write);
            if (version.equals(write.version())) {
                ledger.markPlaced(write);
            } else if (version.equals(write.base())) {
                layout.place(write.path(), write.content());
                ledger.markPlaced(write);
            } else {
                setAside.add(ledger.setAside(write));
            }
        }
        return setAside;
    }

    /** Returns the uncommitted writes whose files are still as we left them. Any other change is the user's. */
    private List<Write> due(boolean evenIfManual) throws IOException {
        List<Write> due = new ArrayList<>();
        for (Write write : ledger.list(Stage.UNCOMMITTED)) {
            if ((write.automatic() || evenIfManual) && versionOnDisk(write).equals(write.version())) {
                due.add(write);
            }
        }
        return due;
    }

    private CaughtUp commitEarlier(List<Write> due, List<Path> setAside, Settings settings) throws IOException {
        // One file that an ignore rule happens to match must not hold the others back.
        Set<String> ignored = due.isEmpty() ? Set.of() : ignored(due);
        List<Write> writes =
                due.stream().filter(write -> !ignored.contains(write.path())).toList();
        Map<Optional<Person>, List<Write>> byAuthor = new LinkedHashMap<>();
        for (Write write : writes) {
            byAuthor.computeIfAbsent(write.author(), author -> new ArrayList<>())
                    .add(write);
        }
        Delivery delivery = new Delivery.Unchanged();
        for (List<Write> own : byAuthor.values()) {
            Delivery one = commit(own, message(own, settings), settings);
            delivery = delivery instanceof Delivery.Deferred || one instanceof Delivery.Unchanged ? delivery : one;
        }
        return new CaughtUp(writes.size(), delivery, ignored.stream().sorted().toList(), setAside);
    }

    private Set<String> ignored(List<Write> writes) {
        try {
            return new IgnoreRules(git).ignored(writes.stream().map(Write::path).toList());
        } catch (IOException e) {
            // The commit will fail in the same way, and say why.
            return Set.of();
        }
    }

    /** Commits writes that have one author. */
    private Delivery commit(List<Write> writes, String message, Settings settings) {
        if (writes.isEmpty()) {
            return new Delivery.Unchanged();
        }
        // A person's protected branches are those of their projects; the global scope has only the one.
        List<String> guarded = layout.scope() == Scope.GLOBAL ? List.of() : settings.protectedBranches();
        CommitResult result = committer()
                .commit(new CommitRequest(
                        writes.stream().map(Write::change).toList(),
                        message,
                        settings.signoff(),
                        guarded,
                        writes.get(0).author()));
        if (result instanceof CommitResult.Committed commit) {
            markCommitted(writes, commit.commitId());
            return new Delivery.Committed(commit.commitId(), commit.branch());
        }
        if (result instanceof CommitResult.Unchanged head) {
            markCommitted(writes, head.commitId());
            return new Delivery.Unchanged();
        }
        return new Delivery.Deferred(((CommitResult.Deferred) result).explanation());
    }

    private void markCommitted(List<Write> writes, String commitId) {
        try {
            for (Write write : writes) {
                ledger.markCommitted(write, commitId, clock.instant());
            }
        } catch (IOException e) {
            // The commit stands, so the call has not failed. The next catch-up finds nothing to commit and tries again.
        }
    }

    private static String message(List<Write> writes, Settings settings) {
        List<String> subjects = writes.stream().map(Write::subject).distinct().toList();
        if (subjects.size() == 1) {
            return subjectLine(subjects.get(0), settings);
        }
        return subjectLine("save " + Plural.of(writes.size(), "earlier change"), settings)
                + subjects.stream()
                        .limit(SUBJECTS_LISTED)
                        .map(subject -> "- " + OneLine.of(subject, SUBJECT_LENGTH - 2))
                        .collect(Collectors.joining("\n", "\n\n", subjects.size() > SUBJECTS_LISTED ? "\n- …" : ""));
    }

    private static String subjectLine(String subject, Settings settings) {
        return OneLine.of(settings.commitPrefix() + " " + subject, SUBJECT_LENGTH);
    }

    /** A file that cannot be read, or that a link has replaced, is a change of the user's like any other. */
    private String versionOnDisk(Write write) {
        try {
            layout.requireNoLinks(write.path());
            return EntryFile.versionOf(layout.root().resolve(write.path()));
        } catch (IOException | UserError e) {
            return "unreadable";
        }
    }

    private Committer committer() {
        if (committer == null) {
            committer = new Committer(git, clock);
        }
        return committer;
    }
}
