package dev.repomem.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Builds trees with git alone, at two processes for each folder, where JGit cannot: in a SHA-256 repository. */
record PlumbingTrees(Git git, GitSetup setup) implements Trees {
    @Override
    public Map<String, TreeEntry> read(String id) throws IOException {
        Map<String, TreeEntry> entries = new HashMap<>();
        byte[] listing = Git.finish(git.start("ls-tree", "-z", id)).bytes();
        for (String line : new String(listing, ISO_8859_1).split("\0", -1)) {
            String[] fields = line.split("[ \t]", 4);
            if (fields.length == 4) {
                entries.put(fields[3], TreeEntry.parse(fields[0], fields[2]));
            }
        }
        return entries;
    }

    @Override
    public String write(Map<String, TreeEntry> entries) throws IOException {
        StringBuilder listing = new StringBuilder();
        entries.forEach((name, entry) ->
                listing.append(entry.octalMode() + " " + typeOf(entry) + " " + entry.id() + "\t" + name + "\0"));
        String id = Git.finish(
                        git.start(listing.toString().getBytes(ISO_8859_1), setup.writing("mktree", "-z", "--missing")))
                .text();
        // mktree does not read core.fsync.
        Path loose = git.tree().commonDir().resolve("objects/" + id.substring(0, 2) + "/" + id.substring(2));
        if (Files.exists(loose)) {
            try (FileChannel file = FileChannel.open(loose)) {
                file.force(true);
            }
        }
        return id;
    }

    private static String typeOf(TreeEntry entry) {
        return switch (entry.mode()) {
            case TreeEntry.FOLDER -> "tree";
            case TreeEntry.SUBMODULE -> "commit";
            default -> "blob";
        };
    }
}
