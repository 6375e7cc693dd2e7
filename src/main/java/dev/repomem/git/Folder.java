package dev.repomem.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.git.CommitResult.Reason;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A tree being edited. Only the folders on the way to a path that is asked about are read, or written again. */
final class Folder {
    private final Trees trees;
    private final Map<String, TreeEntry> entries;
    private final Map<String, Folder> opened = new HashMap<>();

    /** Opens a tree, or starts an empty one. */
    Folder(Trees trees, @Nullable String id) throws IOException {
        this.trees = trees;
        this.entries = id == null ? new HashMap<>() : trees.read(id);
    }

    @Nullable
    TreeEntry get(String path) throws IOException, Deferral {
        TreeEntry entry = holderOf(path).entries.get(lastName(path));
        if (entry != null && (entry.isFolder() || entry.mode() == TreeEntry.SUBMODULE)) {
            throw new Deferral(Reason.UNUSABLE_PATH, path + " is a folder in HEAD");
        }
        return entry;
    }

    void put(String path, @Nullable TreeEntry entry) throws IOException, Deferral {
        holderOf(path).entries.compute(lastName(path), (name, old) -> entry);
    }

    /** Returns the id of the edited tree, which leaves out folders that have become empty. */
    String write() throws IOException {
        writeOpenedFolders();
        return trees.write(entries);
    }

    private void writeOpenedFolders() throws IOException {
        for (Map.Entry<String, Folder> child : opened.entrySet()) {
            Folder folder = child.getValue();
            folder.writeOpenedFolders();
            if (folder.entries.isEmpty()) {
                entries.remove(child.getKey());
            } else {
                entries.put(child.getKey(), new TreeEntry(TreeEntry.FOLDER, trees.write(folder.entries)));
            }
        }
    }

    private Folder holderOf(String path) throws IOException, Deferral {
        Folder folder = this;
        for (int end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) {
            folder = folder.open(path.substring(0, end));
        }
        return folder;
    }

    private Folder open(String path) throws IOException, Deferral {
        String name = lastName(path);
        Folder child = opened.get(name);
        if (child == null) {
            TreeEntry entry = entries.get(name);
            if (entry != null && !entry.isFolder()) {
                String what = entry.mode() == TreeEntry.SUBMODULE ? " is a submodule" : " is not a folder in HEAD";
                throw new Deferral(Reason.UNUSABLE_PATH, path + what);
            }
            child = new Folder(trees, entry == null ? null : entry.id());
            opened.put(name, child);
        }
        return child;
    }

    private static String lastName(String path) {
        return new String(path.substring(path.lastIndexOf('/') + 1).getBytes(UTF_8), ISO_8859_1);
    }
}
