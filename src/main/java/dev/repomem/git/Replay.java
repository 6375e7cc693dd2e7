package dev.repomem.git;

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
import java.util.TreeSet;
import org.eclipse.jgit.lib.Constants;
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
            steps.add(new Step(patch, parent, Set.of(), new TreeMerge.Outcome()));
        }
        if (steps.size() == patches.size()) {
            return steps;
        }
        try (ObjectReader reader = new ObjectReader(git, LIMIT)) {
            NewObjects objects = new NewObjects(git, setup());
            Folder root = rootOf(parent, reader, objects);
            String treeId = root.write();
            String committer =
                    Git.checked(git.run("var", "GIT_COMMITTER_IDENT")).text();
            for (Patch patch : patches.subList(steps.size(), patches.size())) {
                FileMerge merge = new FileMerge(git, resolver, new TreeMerge.Outcome());
                Set<String> merged = apply(patch, root, merge);
                String next = root.write();
                if (!next.equals(treeId)) {
                    treeId = next;
                    parent = Optional.of(again(patch, treeId, parent, committer, objects));
                }
                steps.add(new Step(patch, parent, merged, merge.outcome()));
            }
            objects.store();
        } catch (Deferral unusable) {
            throw new IOException(unusable.getMessage(), unusable);
        }
        return steps;
    }

    /** Returns a commit that holds both a review branch and the branch that it is for; a merge only if it takes one. */
    public String join(String review, String target, String message) throws IOException {
        Optional<String> base = git.find("merge-base", review, target);
        if (base.isPresent() && List.of(review, target).contains(base.get())) {
            return base.get().equals(review) ? target : review;
        }
        Map<String, List<Optional<TreeEntry>>> proposed = versions(review, "^" + target);
        Map<String, List<Optional<TreeEntry>>> accepted =
                versions("--full-history", target, "^" + review, "--", Git.MEMORY);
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
            FileMerge merge = new FileMerge(git, resolver, new TreeMerge.Outcome());
            for (String path : paths) {
                Optional<TreeEntry> shared = lastShared(
                        Optional.ofNullable(old.get(path)),
                        Optional.ofNullable(theirs.get(path)),
                        proposed.getOrDefault(path, List.of()),
                        accepted.getOrDefault(path, List.of()));
                put(root, merge.changes(path, shared.orElse(null), root.get(path), theirs.get(path)));
            }
            String treeId = root.write();
            objects.store();
            return commit(git, treeId, List.of(review, target), message + "\n");
        } catch (Deferral unusable) {
            throw new IOException(unusable.getMessage(), unusable);
        }
    }

    /**
     * A review that was squashed or rebased leaves no common commit, and from the older one each later edit would look
     * like a conflict. So a file is merged from the last version that went from the one branch to the other.
     */
    private static Optional<TreeEntry> lastShared(
            Optional<TreeEntry> atBase,
            Optional<TreeEntry> onReview,
            List<Optional<TreeEntry>> proposed,
            List<Optional<TreeEntry>> accepted) {
        if (onReview.equals(atBase) && proposed.lastIndexOf(onReview) != proposed.size() - 1) {
            // An earlier merge has overruled all that was proposed.
            return atBase;
        }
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

    /** Returns the paths that both sides changed. */
    private static Set<String> apply(Patch patch, Folder root, FileMerge merge) throws IOException, Deferral {
        Set<String> merged = new TreeSet<>();
        for (Map.Entry<String, Patch.Delta> change : patch.deltas().entrySet()) {
            Patch.Delta delta = change.getValue();
            TreeEntry now = root.get(change.getKey());
            if (!Objects.equals(now, delta.before()) && !Objects.equals(now, delta.after())) {
                merged.add(change.getKey());
            }
            put(root, merge.changes(change.getKey(), delta.before(), now, delta.after()));
        }
        return merged;
    }

    private static void put(Folder root, Map<String, Optional<TreeEntry>> changes) throws IOException, Deferral {
        for (Map.Entry<String, Optional<TreeEntry>> change : changes.entrySet()) {
            root.put(change.getKey(), change.getValue().orElse(null));
        }
    }

    private Folder rootOf(Optional<String> commitId, ObjectReader reader, NewObjects objects) throws IOException {
        String treeId = commitId.isEmpty() ? null : reader.treeOf(commitId.get());
        return new Folder(Trees.of(git, setup(), reader, objects), treeId);
    }

    /** A process for each commit would make a long queue too slow ever to win a race to push, so only signing takes one. */
    private String again(Patch patch, String treeId, Optional<String> parent, String committer, NewObjects objects)
            throws IOException {
        Patch.Author author = patch.author();
        if (setup().signs()) {
            objects.store();
            Git as = git.with("GIT_AUTHOR_NAME", author.name())
                    .with("GIT_AUTHOR_EMAIL", author.email())
                    .with("GIT_AUTHOR_DATE", "@" + author.date());
            return commit(as, treeId, parent.stream().toList(), patch.message());
        }
        String text = "tree " + treeId + "\n"
                + parent.map(id -> "parent " + id + "\n").orElse("")
                + "author " + author.name() + " <" + author.email() + "> " + author.date() + "\n"
                + "committer " + committer + "\n\n"
                + patch.message();
        return objects.add(Constants.OBJ_COMMIT, text.getBytes(StandardCharsets.UTF_8));
    }

    private String commit(Git as, String treeId, List<String> parents, String message) throws IOException {
        List<String> command = new ArrayList<>(
                setup().writing("commit-tree", setup().signs() ? "--gpg-sign" : "--no-gpg-sign", treeId));
        parents.forEach(parent -> command.addAll(List.of("-p", parent)));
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
}
