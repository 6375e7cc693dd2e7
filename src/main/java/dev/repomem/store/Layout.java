package dev.repomem.store;

import dev.repomem.entry.Scope;
import dev.repomem.git.Git;
import dev.repomem.git.WorkTree;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where one store keeps its files.
 *
 * @param root what the paths of its entries are relative to
 * @param entries the folder of entries, relative to the root
 * @param cache a folder of derived files, which can be deleted at any time
 * @param tree the repository that its entries are committed to, if any
 */
public record Layout(Scope scope, Path root, String entries, Path cache, Path lock, Optional<WorkTree> tree) {
    public static final String MEMORY_FOLDER = Git.MEMORY;
    public static final String ENTRIES = MEMORY_FOLDER + "/entries";

    private static final String OWN_FOLDER = "repomem";

    public static Layout project(WorkTree tree) {
        return committed(Scope.PROJECT, tree, cacheOf(tree), cloneFolder(tree).resolve("project.lock"));
    }

    /** The same store as {@link #project}, with a cache that holds nothing of the owner's private scopes. */
    public static Layout served(WorkTree tree) {
        Path cache = tree.gitDir().resolve(OWN_FOLDER).resolve("served");
        return committed(Scope.PROJECT, tree, cache, project(tree).lock());
    }

    /** A remote caller's journal, which lies in no repository. */
    public static Layout journal(Path folder) {
        return new Layout(
                Scope.LOCAL,
                folder.resolve("records"),
                "entries",
                folder.resolve("cache"),
                folder.resolve("lock"),
                Optional.empty());
    }

    public static Layout local(WorkTree tree) {
        Path own = cloneFolder(tree);
        return new Layout(
                Scope.LOCAL,
                own.resolve("local"),
                "entries",
                own.resolve("cache"),
                own.resolve("local.lock"),
                Optional.empty());
    }

    /** The repository is made by the first write, so the lock and cache lie outside it. */
    public static Layout global(Path repomemHome) {
        Path root = repomemHome.resolve("global");
        WorkTree tree = new WorkTree(root, root.resolve(".git"), root.resolve(".git"));
        return committed(Scope.GLOBAL, tree, repomemHome.resolve("cache"), repomemHome.resolve("global.lock"));
    }

    /** Returns our owner-only folder in the git directory, which all work trees of a clone share. */
    public static Path cloneFolder(WorkTree tree) {
        return tree.commonDir().resolve(OWN_FOLDER);
    }

    /** Tells whether a file of this name, below {@code entries/}, is an entry. */
    public static boolean isEntryName(String name) {
        int length = name.length();
        boolean yaml = name.regionMatches(true, length - 5, ".yaml", 0, 5)
                || name.regionMatches(true, length - 4, ".yml", 0, 4);
        // Emacs's locks and macOS's resource forks take the ending of the file that they belong to.
        return yaml && !name.startsWith(".#") && !name.startsWith("._");
    }

    /** Tells whether a path from a repository's root is an entry's. */
    public static boolean isEntryPath(String path) {
        return path.startsWith(ENTRIES + "/") && isEntryName(path);
    }

    /** Returns a path as replies show it: relative for the project's files, whole for the others. */
    public String shown(String path) {
        return scope == Scope.PROJECT ? path : root.resolve(path).toString();
    }

    /** Throws a {@link UserError} if a link, which a pull can bring, would lead a write out of the store. */
    void requireNoLinks(String path) {
        for (Path step = root.resolve(path); step != null && !step.equals(root); step = step.getParent()) {
            if (Files.isSymbolicLink(step)) {
                throw new UserError(shown(root.relativize(step).toString())
                                + " is a symbolic link, which repomem does not follow")
                        .withHint("Replace it with a real folder.");
            }
        }
    }

    /** Writes or, given null, removes an entry's file. The draft lies beside the lock, where git does not see it. */
    void place(String path, byte @Nullable [] content) throws IOException {
        requireNoLinks(path);
        if (content == null) {
            DurableFiles.delete(root.resolve(path));
        } else {
            DurableFiles.write(root.resolve(path), content, drafts());
        }
    }

    /** Writes the files of edits that only add. */
    void placeAll(List<Edit> additions) throws IOException {
        Map<Path, byte[]> files = new HashMap<>();
        for (Edit edit : additions) {
            requireNoLinks(edit.path());
            files.put(root.resolve(edit.path()), edit.after().orElseThrow().bytes());
        }
        DurableFiles.writeAll(files, drafts());
    }

    Path drafts() {
        return DurableFiles.folderOf(lock);
    }

    private static Path cacheOf(WorkTree tree) {
        return tree.gitDir().resolve(OWN_FOLDER).resolve("cache");
    }

    private static Layout committed(Scope scope, WorkTree tree, Path cache, Path lock) {
        return new Layout(scope, tree.root(), ENTRIES, cache, lock, Optional.of(tree));
    }
}
