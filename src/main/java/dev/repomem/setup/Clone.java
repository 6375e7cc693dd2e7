package dev.repomem.setup;

import dev.repomem.git.Git;
import dev.repomem.git.WorkTree;
import dev.repomem.system.Causes;
import dev.repomem.system.Environment;
import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** The repository at a project's root. There is none yet in a dry run that would make it. */
record Clone(Path root, Environment environment) {
    boolean exists() throws IOException {
        return tree().isPresent();
    }

    /** Returns the git directory that all its work trees share, or where that would be made. */
    Path gitFolder() throws IOException {
        return tree().map(WorkTree::commonDir).orElse(root.resolve(".git"));
    }

    /** Runs git in a clone that exists, and returns its output. */
    String git(String... arguments) throws IOException {
        Subprocess.Result result = new Git(tree().orElseThrow(), environment).run(arguments);
        if (!result.succeeded()) {
            throw new IOException(Causes.of(result));
        }
        return result.text();
    }

    private Optional<WorkTree> tree() throws IOException {
        return WorkTree.find(root).filter(tree -> tree.root().equals(root));
    }
}
