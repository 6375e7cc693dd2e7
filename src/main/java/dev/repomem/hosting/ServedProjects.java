package dev.repomem.hosting;

import dev.repomem.git.WorkTree;
import dev.repomem.system.Environment;
import java.io.Closeable;
import java.util.List;
import java.util.Optional;

/** All that one server offers. Closing it, once the last call has returned, pushes what can still be pushed. */
public interface ServedProjects extends Closeable {
    /** Serves one checkout, under its folder's name. */
    static ServedProjects checkout(WorkTree tree, Environment environment) {
        return new Checkout(tree, environment);
    }

    /** Returns the names, which stay the same while the server runs. */
    List<String> names();

    Optional<ServedProject> find(String name);

    /** Tells whether start-up is over. A remote that is down does not make the server unready. */
    boolean isReady();
}
