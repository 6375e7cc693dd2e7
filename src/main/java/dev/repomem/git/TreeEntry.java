package dev.repomem.git;

import dev.repomem.system.Subprocess;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a tree or the index holds at one name. */
record TreeEntry(int mode, String id) {
    static final int FILE = 0100644;
    static final int EXECUTABLE = 0100755;
    static final int FOLDER = 0040000;
    static final int SUBMODULE = 0160000;

    static TreeEntry parse(String octalMode, String id) {
        return new TreeEntry(Integer.parseInt(octalMode, 8), id);
    }

    /** Reads the output of {@code ls-tree -z} by path, in its order. */
    static Map<String, TreeEntry> allIn(Subprocess.Result listing) {
        Map<String, TreeEntry> entries = new LinkedHashMap<>();
        for (String record : Git.records(listing)) {
            String[] fields = record.split("[ \t]", 4);
            entries.put(fields[3], parse(fields[0], fields[2]));
        }
        return entries;
    }

    /** Tells an ordinary file, executable or not, from a link, a folder and a submodule. */
    boolean isPlainFile() {
        return mode >> 9 == FILE >> 9;
    }

    boolean isFolder() {
        return mode == FOLDER;
    }

    String octalMode() {
        return Integer.toOctalString(mode);
    }
}
