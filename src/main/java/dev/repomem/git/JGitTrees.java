package dev.repomem.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.TreeFormatter;
import org.eclipse.jgit.treewalk.CanonicalTreeParser;

/** Builds trees in memory, which costs no process for each folder. JGit knows only SHA-1. */
record JGitTrees(ObjectReader reader, NewObjects objects) implements Trees {
    @Override
    public Map<String, TreeEntry> read(String id) throws IOException {
        Map<String, TreeEntry> entries = new LinkedHashMap<>();
        CanonicalTreeParser parser = new CanonicalTreeParser();
        for (parser.reset(reader.read(id)); !parser.eof(); parser.next(1)) {
            entries.put(
                    new String(parser.getEntryPathBuffer(), 0, parser.getEntryPathLength(), ISO_8859_1),
                    new TreeEntry(
                            parser.getEntryFileMode().getBits(),
                            parser.getEntryObjectId().name()));
        }
        return entries;
    }

    @Override
    public String write(Map<String, TreeEntry> entries) {
        List<Map.Entry<String, TreeEntry>> sorted = new ArrayList<>(entries.entrySet());
        sorted.sort((a, b) -> sortKey(a).compareTo(sortKey(b)));
        int size = 0;
        for (String name : entries.keySet()) {
            size += TreeFormatter.entrySize(FileMode.REGULAR_FILE, name.length());
        }
        TreeFormatter tree = new TreeFormatter(size);
        for (Map.Entry<String, TreeEntry> entry : sorted) {
            tree.append(
                    entry.getKey().getBytes(ISO_8859_1),
                    FileMode.fromBits(entry.getValue().mode()),
                    ObjectId.fromString(entry.getValue().id()));
        }
        return objects.add(Constants.OBJ_TREE, tree.toByteArray());
    }

    private static String sortKey(Map.Entry<String, TreeEntry> entry) {
        return entry.getValue().isFolder() ? entry.getKey() + "/" : entry.getKey();
    }
}
