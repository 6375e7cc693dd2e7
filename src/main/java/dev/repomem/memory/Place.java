package dev.repomem.memory;

import dev.repomem.git.WorkTree;
import dev.repomem.system.UserError;

/** Where a call is made: in a project, or outside any, where only the global scope works. */
public sealed interface Place {
    /** Returns the project's work tree for a job that the global scope has no part in, or throws a {@link UserError}. */
    default WorkTree requireProject() {
        if (this instanceof Outside outside) {
            throw new UserError(outside.why())
                    .withHint("Name the repository with the 'project' argument (on the command line, -C DIR).");
        }
        return ((Project) this).tree();
    }

    record Project(WorkTree tree) implements Place {}

    /** Says why there is no project. */
    record Outside(String why) implements Place {
        UserError error() {
            return new UserError(why)
                    .withHint("Name the repository with the 'project' argument (on the command line, -C DIR),"
                            + " or use scope=\"global\" for what belongs to no project.");
        }
    }
}
