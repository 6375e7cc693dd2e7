package dev.repomem.memory;

import dev.repomem.git.WorkTree;
import dev.repomem.store.Layout;
import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Decides which project a call is about. It never guesses between two. */
public final class Places {
    private static final int FOLDERS_SEARCHED = 200;
    private static final int REPOSITORIES_LISTED = 8;

    private final Environment environment;

    public Places(Environment environment) {
        this.environment = environment;
    }

    /** Returns the place of the working directory. */
    public Place here() throws IOException {
        return among(List.of());
    }

    /** Returns the one project that a client's roots name, or failing that the working directory's. */
    public Place among(List<Path> roots) throws IOException {
        List<WorkTree> rooted = projectsAt(roots);
        if (rooted.size() == 1) {
            return new Place.Project(rooted.get(0));
        }
        Optional<WorkTree> here = projectAt(environment.workingDirectory());
        if (here.isPresent() && (rooted.isEmpty() || rooted.contains(here.get()))) {
            return new Place.Project(here.get());
        }
        if (!rooted.isEmpty()) {
            return new Place.Outside("Several repositories are open: " + list(rooted));
        }
        List<Path> folders = roots.isEmpty() ? List.of(environment.workingDirectory()) : roots;
        List<WorkTree> below = projectsBelow(folders);
        return new Place.Outside(OneLine.of(folders.get(0).toString()) + " is not in a project's git repository"
                + (below.isEmpty() ? "" : ", but it holds " + list(below)));
    }

    /** Returns the project with this path or folder name, or throws a {@link UserError}. */
    public Place named(String project, List<Path> roots) throws IOException {
        if (project.equals(WideSearch.EVERY_PROJECT)) {
            throw new UserError("Only a search can cover every project")
                    .withHint(
                            "Name one project: a search names it beside each entry. Leave 'project' out for this one.");
        }
        List<WorkTree> named = withName(project, roots);
        if (named.size() > 1) {
            throw new UserError("Several projects are named '" + OneLine.of(project, 200) + "': " + list(named))
                    .withHint("Give the project's path.");
        }
        Optional<WorkTree> tree = named.isEmpty() ? projectAt(environment.resolve(project)) : Optional.of(named.get(0));
        if (tree.isPresent()) {
            return new Place.Project(tree.get());
        }
        List<WorkTree> known = projectsAt(withWorkingDirectory(roots));
        known.addAll(projectsBelow(withWorkingDirectory(roots)));
        new Registry(environment).all().forEach(listed -> listed.tree().ifPresent(known::add));
        throw new UserError("'" + OneLine.of(project, 200)
                        + "' is neither a project's name nor a path in its git repository")
                .withHint(known.isEmpty() ? "Give the project's path." : "Known projects: " + list(known));
    }

    /** Returns a project's folder name if that can lead to no other, and else its path. */
    String nameOf(Path root, List<Path> all) throws IOException {
        String name = folderName(root);
        boolean unique =
                all.stream().filter(other -> folderName(other).equals(name)).count() == 1
                        && name.equals(OneLine.of(name))
                        && !name.equals(WideSearch.EVERY_PROJECT)
                        && withName(name, List.of()).stream()
                                .map(WorkTree::root)
                                .toList()
                                .equals(List.of(root));
        return unique ? name : root.toString();
    }

    /** A project that is open has its name to itself. Any other shares it with whatever else the word could mean. */
    private List<WorkTree> withName(String name, List<Path> roots) throws IOException {
        if (name.contains("/")) {
            return List.of();
        }
        List<Path> folders = withWorkingDirectory(roots);
        List<WorkTree> open = projectsAt(folders);
        List<WorkTree> named = new ArrayList<>(open);
        named.removeIf(tree -> !folderName(tree.root()).equals(name));
        if (!named.isEmpty()) {
            return named;
        }
        List<Path> candidates = new ArrayList<>();
        for (Registry.Listed listed : new Registry(environment).all()) {
            if (folderName(listed.root()).equals(name) && listed.tree().isPresent()) {
                candidates.add(listed.root());
            }
        }
        for (WorkTree below : projectsBelow(folders)) {
            if (folderName(below.root()).equals(name)) {
                candidates.add(below.root());
            }
        }
        if (!candidates.isEmpty() && Files.isDirectory(environment.resolve(name))) {
            candidates.add(environment.resolve(name));
        }
        // From a linked worktree, the clone's name must not lead a write to another checkout's branch.
        return projectsAt(candidates).stream()
                .map(tree -> open.contains(tree)
                        ? tree
                        : open.stream()
                                .filter(near -> Registry.isSameClone(near, tree))
                                .findFirst()
                                .orElse(tree))
                .distinct()
                .toList();
    }

    private List<Path> withWorkingDirectory(List<Path> roots) {
        List<Path> folders = new ArrayList<>(roots);
        folders.add(environment.workingDirectory());
        return folders;
    }

    private static String folderName(Path root) {
        return String.valueOf(root.getFileName());
    }

    /** A home folder under git holds dot-files, and the global store is a scope of its own: neither is a project. */
    private Optional<WorkTree> projectAt(Path folder) throws IOException {
        Optional<WorkTree> tree = Files.exists(folder) ? WorkTree.find(folder) : Optional.empty();
        boolean ours = tree.isPresent()
                && (isSame(tree.get().root(), environment.home())
                        || isSame(
                                tree.get().root(),
                                Layout.global(environment.repomemHome()).root()));
        return ours ? Optional.empty() : tree;
    }

    private List<WorkTree> projectsAt(List<Path> folders) throws IOException {
        List<WorkTree> trees = new ArrayList<>();
        for (Path folder : folders) {
            Optional<WorkTree> tree = projectAt(folder);
            if (tree.isPresent() && (trees.isEmpty() || !trees.contains(tree.get()))) {
                trees.add(tree.get());
            }
        }
        return trees;
    }

    private List<WorkTree> projectsBelow(List<Path> folders) throws IOException {
        List<Path> children = new ArrayList<>();
        for (Path folder : folders) {
            String[] names = folder.toFile().list();
            Arrays.stream(names == null ? new String[0] : names)
                    .filter(name -> !name.startsWith("."))
                    .sorted()
                    .limit(FOLDERS_SEARCHED)
                    .map(folder::resolve)
                    .filter(child -> Files.exists(child.resolve(".git")))
                    .forEach(children::add);
        }
        return projectsAt(children);
    }

    private static boolean isSame(Path folder, Path other) throws IOException {
        return other.toFile().exists() && Files.isSameFile(folder, other);
    }

    private static String list(List<WorkTree> trees) {
        return trees.stream()
                .map(tree -> OneLine.of(tree.root().toString()))
                .distinct()
                .limit(REPOSITORIES_LISTED)
                .collect(Collectors.joining(", ", "", trees.size() > REPOSITORIES_LISTED ? ", …" : ""));
    }
}
