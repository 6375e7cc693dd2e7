package dev.repomem.hosting;

import dev.repomem.git.Patch;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.OneLine;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The calls that wait for their commit to be pushed. The commits themselves are safe on the clone's branch. */
final class Outbox {
    private final Path promiseFile;
    private final List<Receipt> waiting = new ArrayList<>();

    /** The files of which a reply has said "not pushed yet". Unlike a commit's id, a path outlasts a replay. */
    private final Set<String> promised = new HashSet<>();

    /** One call's view of its commit, whose id changes as it is replayed. */
    static final class Receipt {
        private final boolean committed;
        private final Set<String> notes = new LinkedHashSet<>();
        private String commitId;
        private boolean pushed;
        private boolean repeat;
        private @Nullable String obstacle;

        private Receipt(String commitId, boolean committed) {
            this.commitId = commitId;
            this.committed = committed;
        }
    }

    /** The file carries the promises over a restart. */
    Outbox(Path promiseFile) throws IOException {
        this.promiseFile = promiseFile;
        if (Files.exists(promiseFile)) {
            promised.addAll(List.of(Files.readString(promiseFile).split("\0", -1)));
        }
    }

    /** A call that committed nothing waits too, since its reply may be about a commit that is not pushed. */
    synchronized Receipt add(String head, boolean committed) {
        Receipt receipt = new Receipt(head, committed);
        waiting.add(receipt);
        return receipt;
    }

    /** Waits for a verdict, and tells whether it is a final one. */
    synchronized boolean await(Receipt receipt, Duration patience) {
        Monitors.await(this, () -> receipt.pushed || receipt.repeat || receipt.obstacle != null, patience);
        return receipt.pushed || receipt.repeat;
    }

    /** Records what a reply may name before it is pushed. The caller keeps replays away until it has its answer. */
    synchronized void promise(Receipt receipt, List<Patch> own) throws IOException {
        Set<String> paths = new HashSet<>(promised);
        own.stream()
                .filter(patch -> !receipt.committed || patch.id().equals(receipt.commitId))
                .forEach(patch -> paths.addAll(patch.paths()));
        if (!receipt.repeat && !paths.equals(promised)) {
            DurableFiles.write(promiseFile, String.join("\0", paths).getBytes(StandardCharsets.UTF_8));
            promised.addAll(paths);
        }
    }

    /** Returns the commits whose files no reply has named, so that dropping one as a twin breaks no promise. */
    synchronized List<Patch> unpromised(List<Patch> own) {
        return own.stream()
                .filter(patch -> Collections.disjoint(promised, patch.paths()))
                .toList();
    }

    /** Ends a call's wait. */
    synchronized void remove(Receipt receipt) {
        waiting.remove(receipt);
    }

    /** Returns the lines for a call's reply, or nothing if it must be run again. */
    synchronized Optional<List<String>> answer(Receipt receipt, String branch) {
        if (receipt.repeat) {
            return Optional.empty();
        }
        List<String> lines = new ArrayList<>();
        if (!receipt.pushed) {
            lines.add((receipt.committed ? "not pushed yet: " : "earlier changes are not pushed yet: ")
                    + Objects.requireNonNullElse(receipt.obstacle, "the remote is slow to answer")
                    + ". The server keeps the change and goes on trying, so do not write it again.");
        } else if (receipt.committed) {
            lines.add("pushed to " + OneLine.of(branch, 200) + " as " + receipt.commitId.substring(0, 7));
        }
        if (receipt.committed) {
            lines.addAll(receipt.notes);
        }
        return Optional.of(lines);
    }

    /** Has the calls run again whose replies may name an entry that was dropped. */
    synchronized void dropped(Set<String> commitIds) {
        for (Receipt receipt : waiting) {
            receipt.repeat |= commitIds.contains(receipt.commitId) || (!receipt.committed && !commitIds.isEmpty());
        }
        notifyAll();
    }

    /** Follows a commit to its new id, with what its call should be told. */
    synchronized void replayed(String from, String to, List<String> notes) {
        for (Receipt receipt : at(Set.of(from))) {
            receipt.commitId = to;
            receipt.notes.addAll(notes);
        }
    }

    /** Returns the commits that calls wait for and that are not among those still to push. */
    synchronized Set<String> arrived(Set<String> own) throws IOException {
        if (own.isEmpty() && !promised.isEmpty()) {
            DurableFiles.delete(promiseFile);
            promised.clear();
        }
        return waiting.stream()
                .filter(receipt -> !receipt.pushed && !own.contains(receipt.commitId))
                .map(receipt -> receipt.commitId)
                .collect(Collectors.toSet());
    }

    synchronized void pushed(Set<String> commitIds, List<String> notes) {
        for (Receipt receipt : at(commitIds)) {
            receipt.pushed = true;
            receipt.notes.addAll(notes);
        }
        notifyAll();
    }

    synchronized void heldBack(Set<String> commitIds, String why) {
        at(commitIds).forEach(receipt -> receipt.obstacle = why);
        notifyAll();
    }

    synchronized void failed(String why) {
        waiting.forEach(receipt -> receipt.obstacle = why);
        notifyAll();
    }

    private List<Receipt> at(Set<String> commitIds) {
        return waiting.stream()
                .filter(receipt -> commitIds.contains(receipt.commitId))
                .toList();
    }
}
