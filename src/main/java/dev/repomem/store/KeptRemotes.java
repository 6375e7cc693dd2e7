package dev.repomem.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.git.Git;
import dev.repomem.secrets.Visibility;
import dev.repomem.system.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The remotes that a clone had when credentials were last found safe in it. The record outlives the entries, because
 * history still holds their values.
 */
public final class KeptRemotes {
    private final Git git;
    private final Path file;

    public KeptRemotes(Git git) {
        this.git = git;
        this.file = Layout.cloneFolder(git.tree()).resolve("kept-remotes");
    }

    public boolean exists() {
        return file.toFile().exists();
    }

    public void record(List<String> urls) throws IOException {
        DurableFiles.createPrivateFolder(DurableFiles.folderOf(file));
        DurableFiles.write(file, String.join("\n", urls).getBytes(UTF_8));
    }

    /** Returns today's remotes that are not in the record. Without one, as in a fresh clone, it records them. */
    public List<String> added() throws IOException {
        List<String> today = new Visibility(git, List.of()).remoteUrls();
        if (!exists()) {
            record(today);
        }
        List<String> recorded = Files.readAllLines(file);
        return today.stream().filter(url -> !recorded.contains(url)).toList();
    }
}
