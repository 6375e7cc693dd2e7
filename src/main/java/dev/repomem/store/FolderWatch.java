package dev.repomem.store;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells which folders a sweep can skip, because the kernel has reported no change in them. Where that cannot be known,
 * no folder is quiet: Java only polls on macOS, and a network or shared file system misses edits from its other side.
 */
final class FolderWatch implements AutoCloseable {
    private static final Set<String> LOCAL_ON_LINUX =
            Set.of("ext4", "ext3", "xfs", "btrfs", "f2fs", "tmpfs", "overlay");

    private final Map<Path, Watched> folders = new HashMap<>();
    private boolean tried;
    private @Nullable WatchService service;

    /** A watch follows its folder through a rename, so the path alone does not say that it is the right one. */
    private record Watched(WatchKey key, @Nullable Object identity) {}

    /** Tells whether nothing in a folder has changed since it was last asked about. Ask before reading the folder. */
    boolean isQuiet(Path folder, BasicFileAttributes attributes) {
        try {
            WatchService watcher = service(folder);
            if (watcher == null) {
                return false;
            }
            while (watcher.poll() != null) {
                // The keys keep their events; only the queue of keys must not grow.
            }
            Watched known = folders.get(folder);
            if (known != null && Objects.equals(known.identity(), attributes.fileKey())) {
                boolean quiet = known.key().pollEvents().isEmpty();
                if (known.key().reset()) {
                    return quiet;
                }
            }
            WatchKey key = folder.register(watcher, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
            folders.put(folder, new Watched(key, attributes.fileKey()));
        } catch (IOException outOfWatches) {
            folders.remove(folder);
        }
        return false;
    }

    @Override
    public void close() {
        try {
            if (service != null) {
                service.close();
            }
        } catch (IOException e) {
            // Nothing depends on it any longer.
        }
        service = null;
    }

    private @Nullable WatchService service(Path folder) throws IOException {
        if (!tried) {
            tried = true;
            if (System.getProperty("os.name").equals("Linux")
                    && LOCAL_ON_LINUX.contains(Files.getFileStore(folder).type())) {
                service = folder.getFileSystem().newWatchService();
            }
        }
        return service;
    }
}
