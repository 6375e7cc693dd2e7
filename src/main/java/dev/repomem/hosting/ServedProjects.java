package dev.repomem.hosting;

import dev.repomem.database.Database;
import dev.repomem.git.WorkTree;
import dev.repomem.system.Environment;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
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

    /**
     * Serves clones of the git URLs that a file lists. It returns at once, and clones in the background.
     *
     * @param database shared with the other replicas, if there are any; to be closed after the projects
     * @throws dev.repomem.system.UserError if the list is wrong, or another server uses the same clones
     */
    static ServedProjects clones(
            Path list, Environment environment, Clock clock, Optional<Database> database, ProjectLog log)
            throws IOException {
        Replicas replicas = database.<Replicas>map(PostgresReplicas::new).orElse(Replicas.NONE);
        return new Clones(ProjectList.read(list), environment, clock, replicas, log, ClonedProject.Patience.USUAL);
    }

    /** Returns the names of the projects that a server has cloned on this machine. */
    static List<String> cloned(Environment environment) {
        return Clones.onDisk(environment);
    }
}
