package dev.repomem.hosting;

import dev.repomem.git.WorkTree;
import dev.repomem.system.Environment;
import java.io.IOException;
import java.util.List;

/**
 * A project that the server offers: the checkout that it was started in, or a clone of its own. Every use of the work
 * tree goes through {@link #read} or {@link #write}, which any number of threads may call. Calls must not be nested in
 * those of the same project.
 */
public interface ServedProject {
    /** Work on the project's files. The work tree is the same for every call, and no fetch changes it during one. */
    interface Call<T> {
        T run(WorkTree tree) throws IOException;
    }

    /**
     * What a call returned.
     *
     * @param notes lines for the reply, such as whether the write is pushed. They name no path or URL of the server
     */
    record Done<T>(T value, List<String> notes) {}

    String name();

    /** Returns the environment to open the project's memory with. The caller adds the commit's author. */
    Environment environment();

    /** Runs a call that changes nothing in the project's store. Reads run beside each other and beside a write. */
    <T> Done<T> read(Call<T> call) throws IOException;

    /**
     * Runs a call that may commit to the project's store, one at a time, and waits a while for its push. The call is
     * run once more if another replica turns out to have saved the very same entry.
     */
    <T> Done<T> write(Call<T> call) throws IOException;
}
