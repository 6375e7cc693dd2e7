package dev.repomem.git;

import dev.repomem.system.Subprocess;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** One file that a commit changed. {@code before} is the first parent's, and a side without the file has mode 0. */
record RawChange(String commitId, String path, TreeEntry before, TreeEntry after) {
    /** Reads commits from its input. A merge lists the files that differ from all parents; the others came with one. */
    static final String COMMAND = "diff-tree --stdin -r -c --root --raw -z --no-abbrev --no-renames";

    static List<RawChange> allIn(Subprocess.Result output) {
        List<RawChange> changes = new ArrayList<>();
        String commitId = "";
        for (Iterator<String> records = Git.records(output).iterator(); records.hasNext(); ) {
            String header = records.next();
            if (!header.startsWith(":")) {
                commitId = header;
                continue;
            }
            // A colon for each parent; the parents' modes and the new one; their ids and the new one.
            int parents = header.lastIndexOf(':') + 1;
            String[] fields = header.substring(parents).split(" ", -1);
            changes.add(new RawChange(
                    commitId,
                    records.next(),
                    TreeEntry.parse(fields[0], fields[parents + 1]),
                    TreeEntry.parse(fields[parents], fields[2 * parents + 1])));
        }
        return changes;
    }
}
