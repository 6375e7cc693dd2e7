package dev.repomem.store;

import dev.repomem.entry.Kind;
import dev.repomem.system.FileStamp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A store's contents but for its session records, from a catalog of their own, so that a long journal costs a short
 * process nothing. It goes by the folders and the other entries' files: a record that is edited in place escapes it.
 */
public final class WithoutSessions {
    /** Fewer records than this cost less than a second catalog. */
    private static final int MANY_RECORDS = 200;

    private WithoutSessions() {}

    public static Contents of(Store store) throws IOException {
        Layout layout = store.layout();
        CatalogFile cache = new CatalogFile(layout, layout.scope().word() + "-notes");
        Map<String, Listing> folders = cache.load();
        List<Filed> files = new ArrayList<>();
        boolean current = !folders.isEmpty();
        for (Map.Entry<String, Listing> folder : folders.entrySet()) {
            current &= holds(folder.getValue().stamp, layout, folder.getKey());
            for (Listing.Slot slot : folder.getValue().files.values()) {
                current &= holds(slot.stamp(), layout, slot.filed().path());
                files.add(slot.filed());
            }
        }
        return new Contents(current ? files : renew(store, cache, !folders.isEmpty()));
    }

    private static List<Filed> renew(Store store, CatalogFile cache, boolean isCached) throws IOException {
        Contents all = store.contents();
        List<Filed> files = new ArrayList<>(all.problems());
        int records = 0;
        for (Card card : all.cards()) {
            if (card.kind() == Kind.SESSION) {
                records++;
            } else {
                files.add(card);
            }
        }
        if (isCached || records >= MANY_RECORDS) {
            cache.save(listings(store, files));
        }
        return files;
    }

    /** Only the stamps matter here, so all files are listed under the top folder. */
    private static Map<String, Listing> listings(Store store, List<Filed> files) {
        Path root = store.layout().root();
        Map<Path, Long> stamps = store.stamps(card -> card.kind() != Kind.SESSION);
        Map<String, Listing> folders = new LinkedHashMap<>();
        Listing top = new Listing();
        folders.put(store.layout().entries(), top);
        for (Filed file : files) {
            Long stamp = stamps.remove(root.resolve(file.path()));
            top.files.put(file.path(), new Listing.Slot(stamp == null ? FileStamp.UNKNOWN : stamp, file));
        }
        stamps.forEach((folder, stamp) ->
                folders.computeIfAbsent(root.relativize(folder).toString(), name -> new Listing()).stamp = stamp);
        return folders;
    }

    private static boolean holds(long stamp, Layout layout, String path) {
        return FileStamp.matches(stamp, FileStamp.of(layout.root().resolve(path)));
    }
}
