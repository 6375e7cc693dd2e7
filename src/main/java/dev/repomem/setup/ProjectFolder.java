package dev.repomem.setup;

import dev.repomem.git.WorkTree;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.Environment;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The root of the project that a person means by a folder. It need not exist yet. */
record ProjectFolder(Path root, boolean isRepository) {
    /**
     * A folder inside a repository means that repository, with two exceptions. A repository around the home folder
     * holds dot-files and is no project. And the example never goes to a repository that was not named itself.
     */
    static ProjectFolder choose(Environment environment, Path given, boolean example) throws IOException {
        Path folder = realPath(environment.workingDirectory().resolve(given).normalize());
        Path home = realPath(environment.home());
        if (home.startsWith(folder)) {
            throw new UserError(folder + (home.equals(folder) ? " is" : " holds") + " your home folder, not a project")
                    .withHint("Name a project's folder, or pass --user for all your projects.");
        }
        Path existing = nearestExisting(folder);
        if (!Files.isDirectory(existing)) {
            throw new UserError(existing + " is not a folder").withHint("Name the project's folder: repomem init DIR");
        }
        Optional<Path> enclosing = WorkTree.find(existing).map(WorkTree::root).filter(root -> !home.startsWith(root));
        if (enclosing.isEmpty()) {
            return new ProjectFolder(folder, false);
        }
        if (!example || enclosing.get().equals(folder)) {
            return new ProjectFolder(enclosing.get(), true);
        }
        if (holdsFiles(folder)) {
            throw new UserError(
                            folder + " is part of the project " + enclosing.get() + ", so the example cannot go there")
                    .withHint("Name a new or empty folder, or leave out --example to set up that project.");
        }
        return new ProjectFolder(folder, false);
    }

    /** Resolves the links in the part of an absolute path that exists. A link to nothing is an error. */
    static Path realPath(Path path) throws IOException {
        Path existing = nearestExisting(path);
        return existing.toRealPath().resolve(existing.relativize(path));
    }

    static Path nearestExisting(Path path) {
        return Files.exists(path, LinkOption.NOFOLLOW_LINKS) ? path : nearestExisting(DurableFiles.folderOf(path));
    }

    private static boolean holdsFiles(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return false;
        }
        try (Stream<Path> children = Files.list(folder)) {
            return children.findAny().isPresent();
        }
    }
}
