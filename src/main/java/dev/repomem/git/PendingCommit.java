package dev.repomem.git;

import dev.repomem.git.CommitResult.Committed;
import dev.repomem.git.CommitResult.Reason;
import dev.repomem.git.CommitResult.Unchanged;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jgit.lib.Constants;
import org.jspecify.annotations.Nullable;

/** One request on its way to the branch. Each attempt reads the repository afresh; only the hook's message is kept. */
final class PendingCommit {
    private static final int ATTEMPTS_TO_RESTORE = 20;
    private static final int PAUSE_IN_MILLIS = 100;

    private final Git git;
    private final Clock clock;
    private final CommitRequest request;
    private final Setups setups;
    private final WorkFiles files;
    private final Set<String> paths = new LinkedHashSet<>();
    private final Map<String, byte[]> contents = new LinkedHashMap<>();
    private @Nullable CommitMessage message;

    /** Gives the setup that goes with a listing of the settings. */
    interface Setups {
        GitSetup of(List<String> listing) throws IOException, Deferral;
    }

    PendingCommit(Git git, Clock clock, CommitRequest request, Setups setups) {
        this.git = git;
        this.clock = clock;
        this.request = request;
        this.setups = setups;
        this.files = new WorkFiles(git.tree().root());
        for (FileChange change : request.changes()) {
            paths.add(change.path());
            contents.compute(change.path(), (path, earlier) -> change.content());
        }
    }

    CommitResult attempt() throws IOException, Deferral {
        requireNoOperation();
        files.requireInRepository(paths);
        Query staged = Index.startListing(git, paths);
        Query settings = new Query(git, "config", "--list", "-z");
        Query ignored = new IgnoreRules(git).start(contents.keySet(), List.of("--no-index"));
        try (ObjectReader reader = new ObjectReader(git, Git.LIMIT.multipliedBy(20))) {
            Map<String, String> blobs = Blobs.name(git, contents);
            GitSetup setup = setups.of(Git.records(settings.answer()));
            Head head = Head.read(git, reader);
            NewObjects objects = new NewObjects(git, setup);
            Folder root = new Folder(Trees.of(git, setup, reader, objects), head.treeId());
            List<Edit> edits = plan(root, Index.entries(staged, paths), blobs, setup.format());
            Index index = new Index(git, setup);
            if (edits.stream().noneMatch(Edit::changesHead)) {
                mend(index, edits);
                return new Unchanged(Objects.requireNonNullElse(head.commitId(), ""));
            }

            String branch = requireOpenBranch(head);
            requireNotIgnored(ignored, edits);
            requireUserNotCommitting(setup, branch);
            index.requireUnlocked();
            CommitMessage wording = message(setup);
            String reflog = (head.commitId() == null ? "commit (initial): " : "commit: ") + wording.subject();
            String commitId;
            boolean refreshed;
            try (HeadMove move = new HeadMove(git, setup, reflog)) {
                edits = storeBlobs(edits, objects, setup);
                for (Edit edit : edits) {
                    root.put(edit.path(), edit.wanted());
                }
                commitId = new CommitWriter(git, setup, request.authorIn(setup), wording, clock.instant())
                        .write(objects, root.write(), head);
                move.prepare(head, commitId);
                requireNoOperation();
                refreshed = publish(move, commitId, index, edits);
            }
            if (!refreshed) {
                index.refresh();
            }
            return new Committed(commitId, branch);
        }
    }

    private List<Edit> plan(Folder root, Map<String, TreeEntry> staged, Map<String, String> blobs, ObjectFormat format)
            throws IOException, Deferral {
        List<Edit> edits = new ArrayList<>();
        for (String path : paths) {
            TreeEntry inHead = root.get(path);
            TreeEntry inIndex = staged.get(path);
            byte[] content = contents.get(path);
            String blob = blobs.get(path);
            if (content == null || blob == null) {
                edits.add(new Edit(path, null, false, inHead, inIndex, null));
            } else {
                TreeEntry known = inHead == null ? inIndex : inHead;
                int mode = known != null && known.mode() == TreeEntry.EXECUTABLE ? known.mode() : TreeEntry.FILE;
                boolean filtered = !blob.equals(format.idOf("blob", content));
                edits.add(new Edit(path, content, filtered, inHead, inIndex, new TreeEntry(mode, blob)));
            }
        }
        return edits;
    }

    /** Clears away a version that a killed commit left staged, and that neither HEAD nor the work tree holds now. */
    private void mend(Index index, List<Edit> edits) throws IOException, Deferral {
        List<Edit> leftOver = edits.stream()
                .filter(edit -> edit.changesIndex() && files.holds(edit.path(), edit.content()))
                .toList();
        if (!leftOver.isEmpty() && !index.stage(leftOver)) {
            index.refresh();
        }
    }

    /** Blobs are stored only now, so that what an ignored path holds never reaches the repository. */
    private List<Edit> storeBlobs(List<Edit> edits, NewObjects objects, GitSetup setup) throws IOException {
        Map<String, byte[]> filtered = new HashMap<>();
        for (Edit edit : edits) {
            byte[] content = edit.content();
            if (content != null && edit.changesHead()) {
                if (edit.filtered()) {
                    filtered.put(edit.path(), content);
                } else {
                    objects.add(Constants.OBJ_BLOB, content);
                }
            }
        }
        // A filter that encrypts need not give the same bytes twice.
        Map<String, String> stored = Blobs.store(git, setup, filtered);
        return edits.stream()
                .map(edit -> Optional.ofNullable(stored.get(edit.path()))
                        .map(edit::withBlob)
                        .orElse(edit))
                .toList();
    }

    /** Stages the edits and moves the branch, or does neither. Returns what {@link Index#stage} does. */
    private boolean publish(HeadMove move, String commitId, Index index, List<Edit> edits)
            throws IOException, Deferral {
        try {
            boolean refreshed = index.stage(edits);
            move.complete();
            return refreshed;
        } catch (IOException failure) {
            move.close();
            boolean interrupted = Thread.interrupted();
            try {
                // Git may have been stopped after it moved the branch and before it said so.
                if (git.run("merge-base", "--is-ancestor", commitId, "HEAD").succeeded()) {
                    return false;
                }
                restore(index, edits);
                throw failure;
            } finally {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }
    }

    private static void restore(Index index, List<Edit> edits) throws IOException, Deferral {
        for (int attempt = 1; ; attempt++) {
            try {
                index.restore(edits);
                return;
            } catch (Deferral locked) {
                if (attempt == ATTEMPTS_TO_RESTORE || !Committer.waited(PAUSE_IN_MILLIS)) {
                    throw locked;
                }
            }
        }
    }

    private CommitMessage message(GitSetup setup) throws IOException, Deferral {
        if (message == null) {
            // The hook is not troubled with a commit that cannot be made.
            request.authorIn(setup);
            setup.committer();
            message = CommitMessage.of(git, setup, request);
        }
        return message;
    }

    private void requireNoOperation() throws Deferral {
        Optional<Operation> operation = git.tree().operation();
        if (operation.isPresent()) {
            throw new Deferral(Reason.OPERATION_IN_PROGRESS, operation.get().inProgress());
        }
    }

    private String requireOpenBranch(Head head) throws Deferral {
        String branch = head.branch();
        if (branch == null) {
            throw new Deferral(Reason.DETACHED_HEAD, "HEAD is detached");
        }
        if (request.protects(branch)) {
            throw new Deferral(Reason.PROTECTED_BRANCH, "the branch " + branch + " is protected");
        }
        return branch;
    }

    private void requireUserNotCommitting(GitSetup setup, String branch) throws Deferral {
        if (new UserCommit(git.tree(), setup).isWaiting(branch, clock.instant())) {
            throw new Deferral(Reason.USER_IS_COMMITTING, "a git commit is waiting for its editor or a hook");
        }
    }

    /** The rules do not apply to a tracked file, be it committed or added by force. */
    private static void requireNotIgnored(Query check, List<Edit> edits) throws IOException, Deferral {
        Set<String> ignored = IgnoreRules.answer(check);
        for (Edit edit : edits) {
            if (edit.inIndex() == null && ignored.contains(edit.path())) {
                throw new Deferral(Reason.IGNORED, "git ignores " + edit.path());
            }
        }
    }
}
