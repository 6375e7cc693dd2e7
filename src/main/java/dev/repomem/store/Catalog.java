package dev.repomem.store;

import dev.repomem.store.Listing.Slot;
import dev.repomem.system.Causes;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.FileStamp;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a card for each entry file, and parses only the files that changed.
 *
 * <p>Git and repomem replace a file, which changes its folder, so each call looks at the folders. An edit in place
 * changes only the file, so the files are swept too, unless that was done a moment ago. In a large store
 * a process that lives on also watches the folders, and sweeps only those in which something has happened.
 */
final class Catalog {
    private static final long SWEEP_NANOS = TimeUnit.MILLISECONDS.toNanos(1_500);
    private static final int MANY_FILES = 64;
    private static final int FILES_WORTH_WATCHING = 500;
    private static final int FILES_WORTH_SKIPPING = 2_000;
    private static final int DEEPEST_FOLDER = 20;
    private static final String LINK = "a symbolic link, which is not followed";

    private final Layout layout;
    private final CatalogFile cache;
    private final FolderWatch watch = new FolderWatch();
    private Map<String, Listing> folders = Map.of();
    private List<Problem> folderProblems = List.of();
    private @Nullable Contents contents;
    private boolean loaded;
    private boolean skipsSweep;
    private boolean swept;
    private boolean watches;
    private long sweptAt;
    private int unsaved;

    Catalog(Layout layout) {
        this.layout = layout;
        this.cache = new CatalogFile(layout);
    }

    /** Lets the first refresh of a large store go by the folders alone, and tells whether it will. */
    boolean skipFirstSweep() {
        load();
        int files = 0;
        for (Listing listing : folders.values()) {
            files += listing.files.size();
        }
        skipsSweep = contents == null && files >= FILES_WORTH_SKIPPING;
        return skipsSweep;
    }

    /** Tells whether these entry files are as the last refresh had them. */
    boolean areAsListed(List<String> paths) {
        for (String path : paths) {
            int slash = path.lastIndexOf('/');
            Listing listing = folders.get(path.substring(0, Math.max(0, slash)));
            Slot slot = listing == null ? null : listing.files.get(path.substring(slash + 1));
            if (slot != null
                    && !FileStamp.matches(
                            slot.stamp(), FileStamp.of(layout.root().resolve(path)))) {
                return false;
            }
        }
        return true;
    }

    Contents refresh() {
        load();
        long now = System.nanoTime();
        boolean sweep = !skipsSweep && (!swept || now - sweptAt > SWEEP_NANOS);
        skipsSweep = false;
        if (sweep) {
            watches = swept && contents != null && contents.cards().size() >= FILES_WORTH_WATCHING;
            swept = true;
            sweptAt = now;
        }
        Scan scan = new Scan(sweep);
        scan.run();
        boolean changed =
                scan.changed || !scan.seen.keySet().equals(folders.keySet()) || !same(scan.problems, folderProblems);
        folders = scan.seen;
        folderProblems = scan.problems;
        if (contents == null || changed) {
            List<Filed> all = new ArrayList<>(folderProblems);
            for (Listing listing : folders.values()) {
                for (Slot slot : listing.files.values()) {
                    all.add(slot.filed());
                }
            }
            contents = new Contents(all);
        }
        if (unsaved >= MANY_FILES) {
            save();
        }
        return contents;
    }

    void close() {
        watch.close();
        save();
    }

    private void load() {
        if (!loaded) {
            loaded = true;
            folders = cache.load();
        }
    }

    private boolean isQuiet(Path folder, BasicFileAttributes attributes) {
        return watches && watch.isQuiet(folder, attributes);
    }

    /** Returns the stamps that the last refresh saw: of every folder, of the files that it could not read, and of the chosen cards' files. */
    Map<Path, Long> stamps(Predicate<Card> chosen) {
        Map<Path, Long> stamps = new LinkedHashMap<>();
        Path entries = layout.root().resolve(layout.entries());
        long absent = FileStamp.of(entries);
        stamps.put(entries, entries.toFile().exists() ? FileStamp.UNKNOWN : absent);
        for (Map.Entry<String, Listing> folder : folders.entrySet()) {
            stamps.put(layout.root().resolve(folder.getKey()), folder.getValue().stamp);
            for (Slot slot : folder.getValue().files.values()) {
                if (!(slot.filed() instanceof Card card) || chosen.test(card)) {
                    stamps.put(layout.root().resolve(slot.filed().path()), slot.stamp());
                }
            }
        }
        return stamps;
    }

    /** Spares the next process the parsing that this one did. */
    private void save() {
        if (unsaved > 0) {
            cache.save(folders);
            unsaved = 0;
        }
    }

    /** A problem has its path already, and the store's own place is not for every reader. */
    private String causeOf(IOException failure) {
        return Causes.of(failure).replace(layout.root() + File.separator, "");
    }

    private static boolean same(List<Problem> these, List<Problem> those) {
        return these.isEmpty() ? those.isEmpty() : these.equals(those);
    }

    /** A file that is new, or whose stamp has changed. */
    private record Suspect(Listing listing, String name, String path, BasicFileAttributes attributes, long stamp) {}

    /** One pass over the folders. */
    private final class Scan {
        final Map<String, Listing> seen = new LinkedHashMap<>();
        final List<Problem> problems = new ArrayList<>();
        boolean changed;

        private final List<Suspect> suspects = new ArrayList<>();
        private final boolean sweep;

        Scan(boolean sweep) {
            this.sweep = sweep;
        }

        void run() {
            Path entries = layout.root().resolve(layout.entries());
            File parent = DurableFiles.folderOf(entries).toFile();
            // In a folder that may not be entered, nothing seems to exist.
            if (!entries.toFile().exists() && (parent.canExecute() || !parent.isDirectory())) {
                return;
            }
            if (Files.isSymbolicLink(DurableFiles.folderOf(entries))) {
                problems.add(new Problem(layout.scope(), Layout.MEMORY_FOLDER, 0, LINK));
                return;
            }
            visit(layout.entries(), 0);
            if (!suspects.isEmpty()) {
                readSuspects();
            }
        }

        private void visit(String folder, int depth) {
            Path directory = layout.root().resolve(folder);
            Listing listing = folders.getOrDefault(folder, new Listing());
            try {
                BasicFileAttributes attributes = attributesOf(directory);
                if (attributes.isSymbolicLink() || depth > DEEPEST_FOLDER) {
                    throw new IOException(attributes.isSymbolicLink() ? LINK : "nested too deeply");
                }
                long stamp = FileStamp.of(attributes);
                if ((sweep && !isQuiet(directory, attributes)) || !FileStamp.matches(listing.stamp, stamp)) {
                    list(folder, directory, listing);
                    unsaved += stamp == listing.stamp || stamp == FileStamp.UNKNOWN ? 0 : 1;
                    listing.stamp = stamp;
                }
            } catch (NoSuchFileException gone) {
                return;
            } catch (IOException e) {
                problems.add(new Problem(layout.scope(), folder, 0, causeOf(e)));
                return;
            }
            seen.put(folder, listing);
            for (String subfolder : listing.subfolders) {
                visit(folder + "/" + subfolder, depth + 1);
            }
        }

        private void list(String folder, Path directory, Listing listing) throws IOException {
            String[] names = directory.toFile().list();
            if (names == null) {
                throw new IOException("not a folder that can be read");
            }
            listing.subfolders.clear();
            List<String> present = new ArrayList<>(names.length);
            int known = 0;
            for (String name : names) {
                BasicFileAttributes attributes;
                try {
                    attributes = attributesOf(directory.resolve(name));
                } catch (NoSuchFileException gone) {
                    continue;
                }
                Slot slot = listing.files.get(name);
                if (attributes.isDirectory() || (slot == null && !Layout.isEntryName(name))) {
                    if (Files.isDirectory(directory.resolve(name))) {
                        listing.subfolders.add(name);
                    }
                    continue;
                }
                present.add(name);
                known += slot == null ? 0 : 1;
                long stamp = FileStamp.of(attributes);
                if (slot == null || !FileStamp.matches(slot.stamp(), stamp)) {
                    suspects.add(new Suspect(listing, name, folder + "/" + name, attributes, stamp));
                }
            }
            Collections.sort(listing.subfolders);
            if (known < listing.files.size()) {
                unsaved += listing.files.size() - known;
                listing.files.keySet().retainAll(new HashSet<>(present));
                changed = true;
            }
        }

        private void readSuspects() {
            Stream<Suspect> stream = suspects.size() < MANY_FILES ? suspects.stream() : suspects.parallelStream();
            List<Optional<Slot>> slots = stream.map(this::read).toList();
            for (int i = 0; i < slots.size(); i++) {
                Suspect suspect = suspects.get(i);
                Map<String, Slot> files = suspect.listing().files;
                Slot slot = slots.get(i).orElse(null);
                Slot before = slot == null ? files.remove(suspect.name()) : files.put(suspect.name(), slot);
                changed |= slot == null || before == null || !before.filed().equals(slot.filed());
                unsaved += suspect.stamp() == FileStamp.UNKNOWN ? 0 : 1;
            }
            suspects.stream().map(Suspect::listing).distinct().forEach(listing -> {
                Map<String, Slot> sorted = new TreeMap<>(listing.files);
                listing.files.clear();
                listing.files.putAll(sorted);
            });
        }

        private Optional<Slot> read(Suspect suspect) {
            BasicFileAttributes attributes = suspect.attributes();
            if (!attributes.isRegularFile()) {
                String cause = attributes.isSymbolicLink() ? LINK : "not a plain file";
                return Optional.of(new Slot(suspect.stamp(), new Problem(layout.scope(), suspect.path(), 0, cause)));
            }
            try {
                return EntryFile.bytesOf(layout.root().resolve(suspect.path()))
                        .map(bytes -> new Slot(suspect.stamp(), filed(suspect, bytes)));
            } catch (IOException e) {
                // Mending a file's permissions does not change its stamp.
                Problem problem = new Problem(layout.scope(), suspect.path(), 0, causeOf(e));
                return Optional.of(new Slot(FileStamp.UNKNOWN, problem));
            }
        }

        private Filed filed(Suspect suspect, byte[] bytes) {
            Slot before = suspect.listing().files.get(suspect.name());
            if (before != null
                    && before.filed() instanceof Card card
                    && card.version().equals(EntryFile.versionOf(bytes))) {
                return card;
            }
            long modified = suspect.attributes().lastModifiedTime().to(TimeUnit.SECONDS);
            return new EntryFile(suspect.path(), bytes).filed(layout.scope(), modified);
        }
    }

    private static BasicFileAttributes attributesOf(Path path) throws IOException {
        return Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    }
}
