package dev.repomem.recall;

import dev.repomem.anchor.Anchors;
import dev.repomem.entry.Scope;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.store.Card;
import dev.repomem.store.Layout;
import dev.repomem.store.Problem;
import dev.repomem.store.Store;
import dev.repomem.system.CacheFile;
import dev.repomem.system.FileStamp;
import dev.repomem.system.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The little that a hook must know around every tool call: the guardrails, and which paths have entries. It is cached,
 * so that such a hook looks at a few folders instead of every entry's file.
 *
 * <p>Git and repomem replace files, which changes their folders. An edit in place does not, so the guardrails' own files
 * are looked at too, and in a small memory all files. In a large one such an edit to another entry shows in a minute.
 */
final class Triggers {
    private static final int SMALL_MEMORY = 500;
    private static final long TRUSTED_SECONDS = 60;
    private static final int ANCHOR_BITS = 1 << 16;

    private final List<Guardrail> guardrails;

    /** A bit for the hash of each anchored path. */
    private final BitSet anchors;

    private Triggers(List<Guardrail> guardrails, BitSet anchors) {
        this.guardrails = guardrails;
        this.anchors = anchors;
    }

    static Triggers of(Memory memory) throws IOException {
        List<Guardrail> known = new ArrayList<>();
        try {
            Wire.Reader in = cacheOf(memory).open();
            for (long left = in.number(); left > 0; left--) {
                known.add(new Guardrail(in.text(), Note.readFrom(in), in.number() == 1, in.texts(), in.texts()));
            }
            BitSet anchors = BitSet.valueOf(in.bytes());
            if (Math.abs(memory.now().getEpochSecond() - in.number()) < TRUSTED_SECONDS && CacheFile.stampsHold(in)) {
                return new Triggers(known, anchors);
            }
        } catch (IOException absentOrDamaged) {
            // It is made again.
        }
        return make(memory, known);
    }

    /** Makes the next hook look at every file. */
    static void forget(Memory memory) throws IOException {
        Files.deleteIfExists(fileOf(memory));
    }

    List<Guardrail> guardrails() {
        return guardrails;
    }

    /** Tells whether an entry might be anchored to a path, or to a folder above it. */
    boolean mayHaveEntries(String path) {
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            if (anchors.get(bitOf(path.substring(0, end)))) {
                return true;
            }
        }
        return false;
    }

    private static Triggers make(Memory memory, List<Guardrail> known) throws IOException {
        Map<Path, Long> stamps = new LinkedHashMap<>();
        for (Store store : memory.stores()) {
            if (store.layout().scope() == Scope.LOCAL) {
                stampFolders(store.layout().root().resolve(store.layout().entries()), stamps);
            }
        }
        Library library = memory.libraryWithoutSessions();
        List<Card> cards = library.cards();
        Predicate<Card> isWatched = card -> card.guards() || cards.size() <= SMALL_MEMORY;
        for (Store store : memory.stores()) {
            stamps.putAll(
                    store.layout().scope() == Scope.LOCAL
                            ? stampsOfLocalFiles(store, library, isWatched)
                            : store.stamps(isWatched));
        }
        BitSet anchors = new BitSet(ANCHOR_BITS);
        for (Card card : cards) {
            List<String> files = library.filesOf(card);
            for (int i = 0; i < files.size(); i++) {
                anchors.set(bitOf(Anchors.plain(files.get(i))));
            }
        }
        Triggers triggers = new Triggers(Guardrail.all(memory, library, known), anchors);
        if (!cards.isEmpty()) {
            triggers.save(memory, stamps);
        }
        return triggers;
    }

    /** The local store is not asked for its stamps, since it would read the catalog of the whole journal for them. */
    private static void stampFolders(Path folder, Map<Path, Long> stamps) {
        stamps.put(folder, FileStamp.of(folder));
        String[] names = folder.toFile().list();
        for (String name : names == null ? new String[0] : names) {
            if (!Layout.isEntryName(name) && Files.isDirectory(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
                stampFolders(folder.resolve(name), stamps);
            }
        }
    }

    private static Map<Path, Long> stampsOfLocalFiles(Store local, Library library, Predicate<Card> chosen) {
        List<String> paths = new ArrayList<>();
        for (Card card : library.cards()) {
            if (card.scope() == Scope.LOCAL && chosen.test(card)) {
                paths.add(card.path());
            }
        }
        for (Problem problem : library.problems()) {
            if (problem.scope() == Scope.LOCAL) {
                paths.add(problem.path());
            }
        }
        Map<Path, Long> stamps = new LinkedHashMap<>();
        for (String path : paths) {
            Path file = local.layout().root().resolve(path);
            stamps.put(file, FileStamp.of(file));
        }
        return stamps;
    }

    private void save(Memory memory, Map<Path, Long> stamps) {
        CacheFile cache = cacheOf(memory);
        Wire.Writer out = cache.draft().number(guardrails.size());
        for (Guardrail guardrail : guardrails) {
            out.text(guardrail.file());
            guardrail.note().writeTo(out);
            out.number(guardrail.critical() ? 1 : 0).texts(guardrail.commands()).texts(guardrail.paths());
        }
        out.bytes(anchors.toByteArray()).number(memory.now().getEpochSecond());
        CacheFile.writeStamps(stamps, out);
        cache.save(out);
    }

    private static int bitOf(String path) {
        return path.hashCode() & (ANCHOR_BITS - 1);
    }

    private static Path fileOf(Memory memory) {
        return memory.stores().get(0).layout().cache().resolve("triggers");
    }

    /** Raise the number whenever the layout changes. A copied clone, or another home, has other files to look at. */
    private static CacheFile cacheOf(Memory memory) {
        return new CacheFile(fileOf(memory), "triggers 2" + memory.roots());
    }
}
