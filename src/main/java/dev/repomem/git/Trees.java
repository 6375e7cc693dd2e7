package dev.repomem.git;

import java.io.IOException;
import java.util.Map;

/** Reads and makes single tree objects. A name is its bytes read as ISO-8859-1, so that any name survives. */
interface Trees {
    /** Returns the quickest kind that the repository's format allows. */
    static Trees of(Git git, GitSetup setup, ObjectReader reader, NewObjects objects) {
        return setup.format() == ObjectFormat.SHA1 ? new JGitTrees(reader, objects) : new PlumbingTrees(git, setup);
    }

    /** Returns a map that the caller may change. */
    Map<String, TreeEntry> read(String id) throws IOException;

    String write(Map<String, TreeEntry> entries) throws IOException;
}
