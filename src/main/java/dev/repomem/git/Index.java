package dev.repomem.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.git.CommitResult.Reason;
import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The user's index, of which only the paths of a request are ever read or changed. */
record Index(Git git, GitSetup setup) {
    private static final int MOST_PATHS_AS_ARGUMENTS = 32;

    static Query startListing(Git git, Set<String> paths) {
        List<String> pathspecs = paths.size() <= MOST_PATHS_AS_ARGUMENTS
                ? List.copyOf(paths)
                : paths.stream().map(path -> path.split("/", 2)[0]).distinct().toList();
        return new Query(git, Git.NO_INPUT, Git.joined(List.of("ls-files", "--stage", "-z", "--"), pathspecs));
    }

    static Map<String, TreeEntry> entries(Query listing, Set<String> paths) throws IOException, Deferral {
        Map<String, TreeEntry> entries = new HashMap<>();
        for (String line : Git.records(listing.answer())) {
            String path = line.substring(line.indexOf('\t') + 1);
            if (paths.contains(path)) {
                String[] fields = line.split(" ", 3);
                if (!fields[2].startsWith("0")) {
                    throw new Deferral(Reason.UNMERGED, path + " has a conflict that is not marked as resolved");
                }
                entries.put(path, TreeEntry.parse(fields[0], fields[1]));
            }
        }
        return entries;
    }

    void requireUnlocked() throws Deferral {
        if (Files.exists(lock())) {
            throw locked();
        }
    }

    /**
     * Stages the edits, all or none.
     *
     * @return whether the index also took note of the files' times; if not, {@link #refresh} is due
     */
    boolean stage(List<Edit> edits) throws IOException, Deferral {
        if (edits.size() <= MOST_PATHS_AS_ARGUMENTS && areOnDisk(edits)) {
            stageFromDisk(edits);
            // Somebody may have saved one of the files just as git read it.
            if (areOnDisk(edits)) {
                return true;
            }
        }
        set(edits, Edit::wanted);
        return false;
    }

    /** Puts back what was staged before {@link #stage}. */
    void restore(List<Edit> edits) throws IOException, Deferral {
        set(edits, Edit::inIndex);
    }

    /** Until the index knows a file's times, {@code reset --keep} and {@code diff-index} take it for modified. */
    void refresh() {
        try {
            git.start(
                            Git.NO_INPUT,
                            setup.writing("update-index", "-q", "--unmerged", "--ignore-submodules", "--refresh"))
                    .await(Git.LIMIT);
        } catch (IOException e) {
            // The user's next git status does the same.
        }
    }

    private boolean areOnDisk(List<Edit> edits) {
        WorkFiles files = new WorkFiles(git.tree().root());
        return edits.stream()
                .allMatch(edit ->
                        edit.wanted() == null || (!edit.filtered() && files.holds(edit.path(), edit.content())));
    }

    /** Writing the index is the dearest step of a commit, and only this way notes the files' times in the same write. */
    private void stageFromDisk(List<Edit> edits) throws IOException, Deferral {
        List<String> arguments = new ArrayList<>(setup.writing("update-index", "--add"));
        List<String> removed = new ArrayList<>(List.of("--force-remove", "--"));
        for (Edit edit : edits) {
            TreeEntry wanted = edit.wanted();
            if (wanted == null) {
                removed.add(edit.path());
            } else {
                // A new entry comes first, since git does not look at a file that is marked skip-worktree.
                arguments.addAll(List.of("--cacheinfo", wanted.octalMode() + "," + wanted.id() + "," + edit.path()));
                arguments.add("./" + edit.path());
            }
        }
        // With no trust in the executable bit, git keeps the mode of that entry.
        update(Git.NO_INPUT, Git.joined(List.of("-c", "core.fileMode=false"), Git.joined(arguments, removed)));
    }

    private void set(List<Edit> edits, Function<Edit, @Nullable TreeEntry> side) throws IOException, Deferral {
        StringBuilder lines = new StringBuilder();
        for (Edit edit : edits) {
            TreeEntry entry = side.apply(edit);
            lines.append(entry == null ? "0 " + setup.format().noId() : entry.octalMode() + " " + entry.id());
            lines.append('\t').append(Git.quoted(edit.path())).append('\n');
        }
        update(lines.toString().getBytes(UTF_8), setup.writing("update-index", "--index-info"));
    }

    private void update(byte[] input, List<String> arguments) throws IOException, Deferral {
        Subprocess.Result result = git.start(input, arguments).await(Git.LIMIT);
        if (!result.succeeded() && result.errors().contains("index.lock': File exists")) {
            throw locked();
        }
        Git.checked(result);
    }

    private Deferral locked() {
        Path root = git.tree().root();
        Path shown = lock().startsWith(root) ? root.relativize(lock()) : lock();
        return new Deferral(Reason.LOCKED, "another git process holds " + shown);
    }

    private Path lock() {
        return git.tree().gitDir().resolve("index.lock");
    }
}
