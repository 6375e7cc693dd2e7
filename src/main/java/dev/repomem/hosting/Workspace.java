package dev.repomem.hosting;

import dev.repomem.git.Git;
import dev.repomem.git.OwnClone;
import dev.repomem.git.Patch;
import dev.repomem.git.Replay;
import dev.repomem.git.WorkTree;
import dev.repomem.merge.UnattendedMerge;
import dev.repomem.settings.Settings;
import dev.repomem.settings.SettingsFiles;
import dev.repomem.store.CaughtUp;
import dev.repomem.store.Delivery;
import dev.repomem.store.Layout;
import dev.repomem.store.Store;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * The files and the branch of a server's own clone, and the locks on them. Nothing here touches the network.
 *
 * <p>Whoever changes the branch holds {@code changing}. A checkout also shuts out readers, but only once it holds that
 * lock, so no read queues behind a slow write. Writers line up before it, so a replay waits for one of them at most.
 */
final class Workspace implements Closeable {
    private final Git git;
    private final OwnClone clone;
    private final Store store;
    private final SettingsFiles settings;
    private final Replay replay;
    private final Outbox outbox;
    private final ReentrantLock writers = new ReentrantLock(true);
    private final ReentrantLock changing = new ReentrantLock(true);
    private final ReentrantReadWriteLock files = new ReentrantReadWriteLock();
    private volatile List<String> ignored = List.of();

    /** A call's result, and what to wait on unless the remote has everything. */
    record Written<T>(T value, Optional<Outbox.Receipt> receipt) {}

    /** The commits still to push, oldest first, and those that calls wait for though the remote has them. */
    record Stock(List<Patch> own, Set<String> arrived) {}

    /** Opens a clone, and ends what a killed server left half done. */
    Workspace(WorkTree tree, Environment environment, Clock clock) throws IOException {
        git = new Git(tree, environment);
        clone = new OwnClone(git);
        store = new Store(Layout.project(tree), environment, clock);
        settings = new SettingsFiles(environment, tree.root().resolve(Layout.MEMORY_FOLDER));
        Path scratch = Layout.cloneFolder(tree).resolve("merging");
        DurableFiles.createPrivateFolder(scratch);
        replay = new Replay(git, new UnattendedMerge(environment, scratch));
        outbox = new Outbox(tree.gitDir().resolve("repomem-promised"));
        clone.removeStaleLocks();
        clone.finishMove();
        commitBacklog();
    }

    Git git() {
        return git;
    }

    OwnClone branch() {
        return clone;
    }

    Outbox outbox() {
        return outbox;
    }

    /** Returns the written files that no commit could take at the last {@link Stock}, since git ignores them. */
    List<String> ignored() {
        return ignored;
    }

    /** Tells whether some write, committed or not, is in this clone alone. */
    boolean holdsUnpushed() throws IOException {
        return !clone.head().equals(clone.base()) || store.backlog().pending() > 0;
    }

    synchronized Settings settings() {
        return settings.current();
    }

    <T> T read(ServedProject.Call<T> call) throws IOException {
        files.readLock().lock();
        try {
            return call.run(git.tree());
        } finally {
            files.readLock().unlock();
        }
    }

    <T> Written<T> write(ServedProject.Call<T> call) throws IOException {
        writers.lock();
        try {
            return changing(() -> {
                if (clone.isOnAny(settings().protectedBranches())) {
                    throw new UserError("The server writes to " + OneLine.of(clone.branch(), 200)
                                    + ", which protected_branches keeps repomem from committing to")
                            .withHint("Nothing was saved. The server's operator can give the project a review_branch.");
                }
                Optional<String> before = clone.head();
                T value = call.run(git.tree());
                Optional<String> after = clone.head();
                return new Written<>(
                        value,
                        after.equals(clone.base())
                                ? Optional.empty()
                                : after.map(head -> outbox.add(head, !after.equals(before))));
            });
        } finally {
            writers.unlock();
        }
    }

    /** Waits a while for a push, and returns the lines for the reply, or nothing if the call must be run again. */
    Optional<List<String>> answer(Outbox.Receipt receipt, Duration patience) throws IOException {
        try {
            if (outbox.await(receipt, patience)) {
                return outbox.answer(receipt, clone.branch());
            }
            changing.lock();
            try {
                outbox.promise(receipt, clone.pending());
                return outbox.answer(receipt, clone.branch());
            } finally {
                changing.unlock();
            }
        } finally {
            outbox.remove(receipt);
        }
    }

    /** Returns the commit that stands for the remote: its branch, with the review branch merged in if there is one. */
    Optional<String> baseFor(RemoteTips tips) throws IOException {
        if (tips.served().isEmpty() || tips.review().isEmpty()) {
            return tips.served().or(tips::review);
        }
        String message = settings().commitPrefix() + " merge " + tips.branch() + " into " + tips.destination();
        return Optional.of(replay.join(tips.review().get(), tips.served().get(), message.strip()));
    }

    Stock stock() throws IOException {
        return changing(() -> {
            requireAllCommitted();
            return stockOf(clone.own(List.of()));
        });
    }

    /** Puts the own commits on top of a new base, and checks the result out. */
    Stock rebase(RemoteTips tips, Optional<String> base) throws IOException {
        return changing(() -> {
            requireAllCommitted();
            List<Patch> own = clone.own(tips.byBranch().values());
            Set<String> twins = base.isEmpty() ? Set.of() : Twins.among(outbox.unpromised(own), own, clone, base.get());
            List<Replay.Step> steps = replay.onto(
                    base,
                    own.stream().filter(patch -> !twins.contains(patch.id())).toList());
            try {
                move(tips.destination(), base, steps);
            } finally {
                if (clone.base().equals(base)) {
                    outbox.dropped(twins);
                    follow(steps);
                }
            }
            return stockOf(clone.own(List.of()));
        });
    }

    /**
     * Moves commits that must not be pushed, with all later changes to their files, behind the others. Those changes are
     * folded into one, so that deleting an entry or taking a credential out of it leaves nothing to hold back.
     */
    Stock putLast(Set<String> commitIds) throws IOException {
        return changing(() -> {
            requireAllCommitted();
            List<Patch> order = new ArrayList<>();
            List<Patch> held = new ArrayList<>();
            Map<String, String> folded = new LinkedHashMap<>();
            for (Patch next : clone.own(List.of())) {
                Patch patch = next;
                List<Patch> earlier = held.stream()
                        .filter(other -> !Collections.disjoint(other.paths(), next.paths()))
                        .toList();
                for (Patch other : earlier) {
                    patch = patch.absorbing(other);
                    folded.put(other.id(), next.id());
                }
                held.removeAll(earlier);
                (earlier.isEmpty() && !commitIds.contains(next.id()) ? order : held).add(patch);
            }
            order.addAll(held);
            List<Replay.Step> steps = replay.onto(clone.base(), order);
            folded.forEach((from, to) -> outbox.replayed(from, to, List.of()));
            try {
                move(clone.branch(), clone.base(), steps);
            } finally {
                follow(steps);
            }
            return stockOf(clone.own(List.of()));
        });
    }

    /** Clears away what a git that died may have left. */
    void repair() throws IOException {
        changing.lock();
        try {
            clone.removeStaleLocks();
        } finally {
            changing.unlock();
        }
    }

    @Override
    public void close() {
        store.close();
    }

    private interface Change<T> {
        T make() throws IOException;
    }

    private <T> T changing(Change<T> change) throws IOException {
        changing.lock();
        try {
            if (clone.isMoving()) {
                files.writeLock().lock();
                try {
                    clone.finishMove();
                } finally {
                    files.writeLock().unlock();
                }
            }
            return change.make();
        } finally {
            changing.unlock();
        }
    }

    private void move(String branch, Optional<String> base, List<Replay.Step> steps) throws IOException {
        Optional<String> target =
                steps.isEmpty() ? base : steps.get(steps.size() - 1).commitId();
        files.writeLock().lock();
        try {
            clone.move(branch, base, target);
        } finally {
            files.writeLock().unlock();
        }
    }

    private void follow(List<Replay.Step> steps) {
        for (Replay.Step step : steps) {
            step.commitId().ifPresent(id -> outbox.replayed(step.patch().id(), id, notesOn(step)));
        }
    }

    private List<String> notesOn(Replay.Step step) {
        List<String> notes = new ArrayList<>();
        for (String path : step.merged()) {
            String copy = step.outcome().copies().get(path);
            String file = OneLine.of(path, 300);
            if (copy != null) {
                notes.add("Somebody else changed " + file + " at the same time, so this version is in "
                        + OneLine.of(copy, 300) + ".");
            } else if (step.outcome().revived().contains(path)) {
                notes.add(file + " was deleted and changed at the same time, so the changed entry stays.");
            } else {
                notes.add("Somebody else changed " + file + " at the same time, and both changes are kept."
                        + " Read it with memory_get: if it is disputed, memory_update settles it.");
            }
        }
        return notes;
    }

    private Stock stockOf(List<Patch> own) throws IOException {
        return new Stock(own, outbox.arrived(Patch.ids(own)));
    }

    /** A checkout would undo a change that is only in the work tree. */
    private void requireAllCommitted() throws IOException {
        Optional<String> obstacle = commitBacklog();
        if (obstacle.isPresent()) {
            throw new IOException("A write cannot be committed: " + obstacle.get());
        }
    }

    private Optional<String> commitBacklog() throws IOException {
        if (store.backlog().pending() == 0) {
            ignored = List.of();
            return Optional.empty();
        }
        CaughtUp result = store.commitBacklog();
        ignored = result.ignored();
        return result.delivery() instanceof Delivery.Deferred deferred ? Optional.of(deferred.why()) : Optional.empty();
    }
}
