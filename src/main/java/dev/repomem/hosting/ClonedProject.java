package dev.repomem.hosting;

import dev.repomem.git.Origin;
import dev.repomem.git.OwnClone;
import dev.repomem.git.WorkTree;
import dev.repomem.hosting.ProjectLog.Event;
import dev.repomem.memory.Failure;
import dev.repomem.system.Environment;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A project served from a clone of the server's own. Calls work on the clone, and other threads deal with the remote. */
final class ClonedProject implements ServedProject {
    private static final int LONGEST_PAUSE_IN_SECONDS = 30;
    private static final String BEHIND =
            "The newest changes may be missing: this replica could not catch up with the others just now.";

    private final ListedProject listed;
    private final Path folder;
    private final Services services;
    private final Freshness freshness = new Freshness();
    private final ReentrantLock exchanging = new ReentrantLock();
    private final AtomicBoolean hurried = new AtomicBoolean();
    private final AtomicBoolean retryDue = new AtomicBoolean();
    private final AtomicBoolean wantsFetch = new AtomicBoolean();
    private final CountDownLatch tried = new CountDownLatch(1);
    private volatile @Nullable Workspace workspace;
    private volatile boolean owesPush;
    private @Nullable Exchange exchange;
    private String trouble = "";
    private int failures;

    /** How long a call waits: for its push, for that while the remote is failing, and for another replica's push. */
    record Patience(Duration push, Duration whileFailing, Duration catchUp) {
        static final Patience USUAL =
                new Patience(Duration.ofSeconds(15), Duration.ofSeconds(3), Duration.ofSeconds(10));
    }

    /** What all clones share. Work that a call waits for runs on {@code urgent}, so the schedule cannot hold it up. */
    record Services(
            Environment environment,
            Clock clock,
            Replicas replicas,
            ProjectLog log,
            Patience patience,
            ExecutorService urgent,
            ScheduledExecutorService timer) {}

    ClonedProject(ListedProject listed, Path folder, Services services) {
        this.listed = listed;
        this.folder = folder;
        this.services = services;
    }

    @Override
    public String name() {
        return listed.name();
    }

    @Override
    public Environment environment() {
        return services.environment().in(folder);
    }

    @Override
    public <T> Done<T> read(Call<T> call) throws IOException {
        Workspace files = usableWorkspace();
        boolean current = catchUp();
        return new Done<>(files.read(current ? call : withCaveat(call)), current ? List.of() : List.of(BEHIND));
    }

    @Override
    public <T> Done<T> write(Call<T> call) throws IOException {
        Workspace files = usableWorkspace();
        boolean current = catchUp();
        while (true) {
            Workspace.Written<T> written;
            try {
                written = files.write(current ? call : withCaveat(call));
            } finally {
                owesPush = true;
                hurry();
            }
            Patience patience = services.patience();
            Optional<List<String>> notes = written.receipt().isEmpty()
                    ? Optional.of(List.of())
                    : files.answer(
                            written.receipt().get(), freshness.isFailing() ? patience.whileFailing() : patience.push());
            if (notes.isPresent()) {
                return new Done<>(written.value(), notes.get());
            }
        }
    }

    /** Tells whether calls can be answered, or the first attempt to clone has failed. */
    boolean hasStarted() {
        return tried.getCount() == 0 || OwnClone.isCheckedOut(folder);
    }

    /** Fetches and pushes on the calling thread, after any exchange that is under way. */
    void fetch() {
        exchanging.lock();
        try {
            wantsFetch.set(true);
            exchange();
        } finally {
            exchanging.unlock();
        }
    }

    /** Starts a last attempt to push what is left. */
    void flush() {
        if (owesPush) {
            hurry();
        }
    }

    void close() {
        if (owesPush) {
            services.log().event(name(), Event.NOT_PUSHED, "some writes wait in " + folder + " for the next start");
        }
        Workspace files = workspace;
        if (files != null) {
            files.close();
        }
    }

    private Workspace usableWorkspace() throws IOException {
        if (!OwnClone.isCheckedOut(folder)) {
            try {
                if (!tried.await(services.patience().catchUp().toMillis(), TimeUnit.MILLISECONDS)
                        || !OwnClone.isCheckedOut(folder)) {
                    throw new UserError("The server has not been able to clone " + name() + " yet")
                            .withHint(
                                    "Nothing was read or saved. Try again later; the server's log says what it waits for.");
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("Interrupted while " + name() + " was being cloned");
            }
        }
        Workspace files = workspace;
        return files != null ? files : open();
    }

    private synchronized Workspace open() throws IOException {
        Workspace files = workspace;
        if (files == null) {
            Path gitDir = folder.resolve(".git");
            files = new Workspace(new WorkTree(folder, gitDir, gitDir), environment(), services.clock());
            workspace = files;
        }
        return files;
    }

    /** Tells whether the clone holds all that other replicas have pushed, which is the one thing that a read waits for. */
    private boolean catchUp() {
        long seen = freshness.seen();
        Optional<Long> pushes = services.replicas().news(name()).map(Replicas.News::pushes);
        if (pushes.isPresent() && (pushes.get() == seen || (seen < 0 && pushes.get() == 0))) {
            return true;
        }
        if (pushes.isEmpty()) {
            return false;
        }
        if (pushes.get() < seen) {
            freshness.forget();
        }
        Patience patience = services.patience();
        return freshness.await(
                pushes.get(), this::fetchSoon, freshness.isFailing() ? patience.whileFailing() : patience.catchUp());
    }

    /** A caller who is told that an entry does not exist might otherwise write it again. */
    private static <T> Call<T> withCaveat(Call<T> call) {
        return tree -> {
            try {
                return call.run(tree);
            } catch (UserError e) {
                throw e.withHint(e.hint().map(hint -> hint + " ").orElse("") + BEHIND);
            }
        };
    }

    private void fetchSoon() {
        wantsFetch.set(true);
        hurry();
    }

    private void hurry() {
        if (hurried.compareAndSet(false, true)) {
            try {
                services.urgent().execute(() -> {
                    exchanging.lock();
                    try {
                        hurried.set(false);
                        exchange();
                    } finally {
                        exchanging.unlock();
                    }
                });
            } catch (RejectedExecutionException closing) {
                // The commit is safe, and the next start pushes it.
            }
        }
    }

    private void exchange() {
        boolean fetch = wantsFetch.getAndSet(false) || failures > 0;
        try {
            cloneIfMissing();
            Workspace files = open();
            if (failures > 0) {
                files.repair();
            }
            if (exchange == null) {
                exchange = new Exchange(listed, files, services.replicas(), freshness, services.log());
            }
            exchange.run(fetch);
            if (failures > 0) {
                services.log().event(name(), Event.RECOVERED, "in step with the remote again");
            }
            failures = 0;
            trouble = "";
            if (exchange.owesAnnouncement()) {
                retryLater();
            }
        } catch (IOException | RuntimeException e) {
            failed(e);
        } finally {
            noteWhatIsOwed();
            tried.countDown();
        }
    }

    /** A clone is not replaced under a running server, whose open stores and indexes belong to the old one. */
    private void cloneIfMissing() throws IOException {
        if (Files.exists(folder.resolve(".git/HEAD"))) {
            return;
        }
        if (workspace != null || Files.exists(folder)) {
            throw new IOException("The clone in " + folder
                    + " is gone. Stop the server, remove what is left of that folder, and start again");
        }
        Origin.cloneInto(folder, listed.url(), services.environment());
        services.log().event(name(), Event.CLONED, "into " + folder);
    }

    private void noteWhatIsOwed() {
        Workspace files = workspace;
        if (files != null) {
            // Cleared first, so that a write which sets it meanwhile is not forgotten.
            owesPush = false;
            try {
                if (files.holdsUnpushed()) {
                    owesPush = true;
                }
            } catch (IOException e) {
                owesPush = true;
            }
        }
    }

    /** Callers learn the kind of trouble alone: git's words can name the server's paths and hosts. */
    private void failed(Exception cause) {
        failures++;
        if (!(cause instanceof Exchange.Refused)) {
            freshness.failed();
        }
        String detail = Failure.of(cause).problem();
        // A refusal names the commit, which is another after each write.
        String kind = detail.replaceAll("\\p{XDigit}{40,}", "");
        if (!kind.equals(trouble)) {
            services.log()
                    .event(name(), cause instanceof Exchange.Refused ? Event.PUSH_REFUSED : Event.SYNC_FAILED, detail);
        }
        trouble = kind;
        retryLater();
        Workspace files = workspace;
        if (files != null) {
            files.outbox()
                    .failed(
                            cause instanceof Exchange.Refused
                                    ? "the remote did not take the push"
                                    : cause instanceof Origin.Failure
                                            ? "the remote cannot be reached"
                                            : "the server's clone cannot follow the remote, and its log says why");
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // An exchange reports its own failure.
    private void retryLater() {
        if (retryDue.compareAndSet(false, true)) {
            long millis = 1000 * Math.min(LONGEST_PAUSE_IN_SECONDS, 1L << Math.min(Math.max(failures - 1, 0), 5));
            try {
                services.timer()
                        .schedule(
                                () -> {
                                    retryDue.set(false);
                                    hurry();
                                },
                                ThreadLocalRandom.current().nextLong(millis / 2, millis),
                                TimeUnit.MILLISECONDS);
            } catch (RejectedExecutionException closing) {
                // The next start tries again.
            }
        }
    }
}
