package dev.repomem.git;

import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Builds commits on a new tip, apart from the work tree and without moving any branch. For one thread at a time. */
public final class Replay {
    private static final Duration LIMIT = Duration.ofMinutes(10);

    private final Git git;
    private final TreeMerge.Resolver resolver;
    private @Nullable GitSetup setup;

    /**
     * What became of one patch.
     *
     * @param commitId the branch's tip after it, which is no new commit if the branch had the change already
     * @param merged the paths that both sides changed
     */
    public record Step(Patch patch, Optional<String> commitId, Set<String> merged, TreeMerge.Outcome outcome) {}

    private record Built(Patch patch, String treeId, Set<String> merged, TreeMerge.Outcome outcome) {}

    public Replay(Git git, TreeMerge.Resolver resolver) {
        this.git = git.offline();
        this.resolver = resolver;
    }

    /** Makes each patch again on top of a commit, with its author, date and message. One that is in place stays. */
    public List<Step> onto(Optional<String> tip, List<Patch> patches) throws IOException {
        List<Step> steps = new ArrayList<>();
        Optional<String> parent = tip;
        for (Patch patch : patches) {
            if (!patch.parent().equals(parent.orElse(""))) {
                break;
            }
            parent = Optional.of(patch.id());
            steps.add(new Step(patch, parent, Set.of(), nothingYet()));
        }
        if (steps.size() == patches.size()) {
            return steps;
        }
        List<Built> built = new ArrayList<>();
        String treeId;
        try (ObjectReader reader = new ObjectReader(git, LIMIT)) {
            NewObjects objects = new NewObjects(git, setup());
            Folder root = rootOf(parent, reader, objects);
            treeId = root.write();
            for (Patch patch : patches.subList(steps.size(), patches.size())) {
                built.add(apply(patch, root));
            }
            objects.store();
        } catch (Deferral unusable) {
            throw new IOException(unusable.getMessage(), unusable);
        }
        for (Built next : built) {
            Patch patch = next.patch();
            if (!next.treeId().equals(treeId)) {
                treeId = next.treeId();
                parent = Optional.of(commit(treeId, parent.stream().toList(), patch.message(), patch.author()));
            }
            steps.add(new Step(patch, parent, next.merged(), next.outcome()));
        }
        return steps;
    }

    /** Returns a commit that holds both a review branch and the branch that it is for; a merge only if it takes one. */
    public String join(String review, String target, String message) throws IOException {
        Subprocess.Result found = git.run("merge-base", review, target);
        Optional<String> base = found.exitCode() == 1
                ? Optional.empty()
                : Optional.of(Git.checked(found).text());
        if (base.isPresent() && List.of(review, target).contains(base.get())) {
            return base.get().equals(review) ? target : review;
        }
        Map<String, List<Optional<TreeEntry>>> proposed = versions(review, "^" + target);
        Map<String, List<Optional<TreeEntry>>> accepted =
                versions("--full-history", target, "^" + review, "--", ".memory");
        Set<String> paths = new TreeSet<>(proposed.keySet());
        if (base.isPresent()) {
            paths.addAll(Git.records(
                    Git.checked(git.run("diff-tree", "-r", "-z", "--name-only", "--no-renames", base.get(), review))));
        }
        try (ObjectReader reader = new ObjectReader(git, LIMIT)) {
            NewObjects objects = new NewObjects(git, setup());
            Folder old = rootOf(base, reader, objects);
            Folder theirs = rootOf(Optional.of(review), reader, objects);
            Folder root = rootOf(Optional.of(target), reader, objects);
            FileMerge merge = new FileMerge(git, resolver, nothingYet());
            for (String path : paths) {
                Optional<TreeEntry> shared = lastShared(
                        Optional.ofNullable(old.get(path)),
                        proposed.getOrDefault(path, List.of()),
                        accepted.getOrDefault(path, List.of()));
                put(root, merge.changes(path, shared.orElse(null), root.get(path), theirs.get(path)));
            }
            String treeId = root.write();
            objects.store();
            return commit(treeId, List.of(review, target), message + "\n", Map.of());
        } catch (Deferral unusable) {
            throw new IOException(unusable.getMessage(), unusable);
        }
    }

    /**
     * A review that was squashed or rebased leaves no common commit, and from the older one each later edit would look
     * like a conflict. So a file is merged from the last version that went from the one branch to the other.
     */
    private static Optional<TreeEntry> lastShared(
            Optional<TreeEntry> atBase, List<Optional<TreeEntry>> proposed, List<Optional<TreeEntry>> accepted) {
        Optional<TreeEntry> shared = atBase;
        int next = atBase.isPresent() ? proposed.indexOf(atBase) + 1 : 0;
        for (Optional<TreeEntry> version : accepted) {
            int offset = proposed.subList(next, proposed.size()).indexOf(version);
            if (offset >= 0) {
                shared = version;
                next += offset + 1;
            }
        }
        return shared;
    }

    private Map<String, List<Optional<TreeEntry>>> versions(String... selection) throws IOException {
        Map<String, List<Optional<TreeEntry>>> versions = new HashMap<>();
        for (Patch patch : Patch.list(git, List.of(selection))) {
            patch.deltas()
                    .forEach((path, delta) -> versions.computeIfAbsent(path, unseen -> new ArrayList<>())
                            .add(Optional.ofNullable(delta.after())));
        }
        return versions;
    }

    private Built apply(Patch patch, Folder root) throws IOException, Deferral {
        FileMerge merge = new FileMerge(git, resolver, nothingYet());
        Set<String> merged = new TreeSet<>();
        for (Map.Entry<String, Patch.Delta> change : patch.deltas().entrySet()) {
            Patch.Delta delta = change.getValue();
            TreeEntry now = root.get(change.getKey());
            if (!Objects.equals(now, delta.before()) && !Objects.equals(now, delta.after())) {
                merged.add(change.getKey());
            }
            put(root, merge.changes(change.getKey(), delta.before(), now, delta.after()));
        }
        return new Built(patch, root.write(), merged, merge.outcome());
    }

    private static void put(Folder root, Map<String, Optional<TreeEntry>> changes) throws IOException, Deferral {
        for (Map.Entry<String, Optional<TreeEntry>> change : changes.entrySet()) {
            root.put(change.getKey(), change.getValue().orElse(null));
        }
    }

    private Folder rootOf(Optional<String> commitId, ObjectReader reader, NewObjects objects) throws IOException {
        Trees trees = setup().format() == ObjectFormat.SHA1
                ? new JGitTrees(reader, objects)
                : new PlumbingTrees(git, setup());
        if (commitId.isEmpty()) {
            return new Folder(trees, null);
        }
        byte[] commit = reader.read(commitId.get());
        return new Folder(
                trees, new String(commit, "tree ".length(), commitId.get().length(), StandardCharsets.UTF_8));
    }

    private String commit(String treeId, List<String> parents, String message, Map<String, String> author)
            throws IOException {
        List<String> command = new ArrayList<>(
                setup().writing("commit-tree", setup().signs() ? "--gpg-sign" : "--no-gpg-sign", treeId));
        parents.forEach(parent -> command.addAll(List.of("-p", parent)));
        Git as = git;
        for (Map.Entry<String, String> variable : author.entrySet()) {
            as = as.with(variable.getKey(), variable.getValue());
        }
        return Git.finish(as.start(message.getBytes(StandardCharsets.UTF_8), command))
                .text();
    }

    private GitSetup setup() throws IOException {
        if (setup == null) {
            try {
                setup = new GitSetup(git, Git.records(Git.checked(git.run("config", "--list", "-z"))), Instant.EPOCH);
            } catch (Deferral tooOld) {
                throw new IOException(tooOld.getMessage(), tooOld);
            }
        }
        return setup;
    }

    private static TreeMerge.Outcome nothingYet() {
        return new TreeMerge.Outcome(new ArrayList<>(), new TreeMap<>());
    }
}
