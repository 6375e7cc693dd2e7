package dev.repomem.git;

import dev.repomem.system.Digest;
import dev.repomem.system.FileStamp;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The files of HEAD outside {@code .memory/}, from git's objects alone. It never looks at the work tree. Thread-safe. */
public final class CommittedFiles {
    /** A branch can move without a trace in the files that are watched. */
    private static final long TRUSTED_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Git git;
    private Listing listing = new Listing("", Collections.emptyNavigableMap());
    private List<Long> stamps = List.of();
    private long askedAt;
    private boolean checked;

    /** A file, link or submodule, with the id of its content. */
    public record Item(boolean isPlainFile, String id) {}

    /** All items by path. The version changes whenever they do. */
    public record Listing(String version, NavigableMap<String, Item> items) {}

    public CommittedFiles(Git git) {
        this.git = git.offline();
    }

    /** Has the next {@link #list} find out whether HEAD has moved. */
    public synchronized void lookAgain() {
        checked = false;
    }

    /** Returns the listing, or the last one if git fails. A branch without commits has no files. */
    public synchronized Listing list() {
        if (!checked) {
            checked = true;
            List<Long> now = Stream.of("HEAD", "index", "logs/HEAD")
                    .map(name -> FileStamp.of(git.tree().gitDir().resolve(name)))
                    .toList();
            if (!now.equals(stamps) || now.contains(FileStamp.UNKNOWN) || System.nanoTime() - askedAt > TRUSTED_NANOS) {
                stamps = now;
                askedAt = System.nanoTime();
                renew();
            }
        }
        return listing;
    }

    /** Returns a file's bytes as git stores them, or nothing if there are more than a limit. */
    public Optional<byte[]> read(Item item, int limit) throws IOException {
        long size =
                Long.parseLong(Git.checked(git.run("cat-file", "-s", item.id())).text());
        return size > limit
                ? Optional.empty()
                : Optional.of(
                        Git.checked(git.run("cat-file", "blob", item.id())).bytes());
    }

    /** Most commits change only the memory, which the top folder shows at little cost. */
    private void renew() {
        try {
            String version = Digest.of(itemsOf("ls-tree", "-z", "HEAD").toString());
            if (!version.equals(listing.version())) {
                listing = new Listing(version, itemsOf("ls-tree", "-r", "-z", "HEAD"));
            }
        } catch (IOException noCommitOrNoGit) {
            stamps = List.of();
        }
    }

    private NavigableMap<String, Item> itemsOf(String... command) throws IOException {
        NavigableMap<String, Item> items = new TreeMap<>();
        for (String record : Git.records(Git.checked(git.run(command)))) {
            int tab = record.indexOf('\t');
            String path = record.substring(tab + 1);
            if (!path.equals(Git.MEMORY) && !path.startsWith(Git.MEMORY + "/")) {
                String id = record.substring(record.lastIndexOf(' ', tab) + 1, tab);
                items.put(path, new Item(record.startsWith("100"), id));
            }
        }
        return Collections.unmodifiableNavigableMap(items);
    }
}
