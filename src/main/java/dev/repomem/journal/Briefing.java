package dev.repomem.journal;

import dev.repomem.entry.Kind;
import dev.repomem.entry.Scope;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.store.Store;
import dev.repomem.store.WithoutSessions;
import dev.repomem.system.CacheFile;
import dev.repomem.system.FileStamp;
import dev.repomem.system.Wire;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * The little that a hook says of the journal. It is cached with the stamps of what it was made from, so that a hook
 * looks at a few folders and at no record. In a long journal, a record that is edited in place shows after the next
 * write.
 *
 * @param due the first few reasons for a self-audit
 * @param dueCount how many there are in all
 * @param handover the last session's line and then its next steps, or nothing
 * @param news a sentence on an audit that has held, or the empty string
 */
public record Briefing(List<Trigger> due, int dueCount, List<String> handover, String news) {
    public static final Briefing NONE = new Briefing(List.of(), 0, List.of(), "");

    private static final int MOST_TRIGGERS = 20;
    private static final int SMALL_MEMORY = 200;
    private static final long SETTLING_MILLIS = 30;

    /** Returns the briefing as it is now. */
    public static Briefing of(Memory memory) throws IOException {
        return read(memory, false);
    }

    /** Returns a briefing that knows of every session and complaint, but perhaps not of the latest audits and solutions. */
    public static Briefing ofJournal(Memory memory) throws IOException {
        return read(memory, true);
    }

    /** Does after a write to the journal the work that the next hook would otherwise do. */
    public static void refresh(Memory memory) throws IOException {
        if (hasJournal(memory)) {
            // The stamp of what changed a moment ago matches nothing.
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(SETTLING_MILLIS));
            make(memory);
            WithoutSessions.of(memory.localStore());
        }
    }

    private static Briefing read(Memory memory, boolean journalOnly) throws IOException {
        if (!hasJournal(memory)) {
            return NONE;
        }
        try {
            Wire.Reader in = cacheOf(memory).open();
            if (memory.now().getEpochSecond() <= in.number() && CacheFile.stampsHold(in)) {
                Briefing briefing = readFrom(in);
                if (journalOnly || CacheFile.stampsHold(in)) {
                    return briefing;
                }
            }
        } catch (IOException absentOrDamaged) {
            // It is made again.
        }
        return make(memory);
    }

    private static Briefing make(Memory memory) throws IOException {
        Path complaints = Complaints.fileOf(memory);
        Map<Path, Long> ofJournal = new LinkedHashMap<>(Map.of(complaints, FileStamp.of(complaints)));
        Map<Path, Long> others = new LinkedHashMap<>();
        Library library = memory.library();
        boolean small = library.cards().size() <= SMALL_MEMORY;
        for (Store store : memory.stores()) {
            Map<Path, Long> stamps = store.layout().scope() == Scope.LOCAL ? ofJournal : others;
            stamps.putAll(store.stamps(card -> small || card.kind() == Kind.AUDIT));
        }
        Patterns patterns = Patterns.of(memory, library);
        List<Trigger> due = patterns.due(Optional.empty());
        Briefing briefing = new Briefing(
                due.subList(0, Math.min(due.size(), MOST_TRIGGERS)), due.size(), patterns.handover(), patterns.news());
        CacheFile cache = cacheOf(memory);
        Wire.Writer out = cache.draft().number(patterns.until());
        CacheFile.writeStamps(ofJournal, out);
        briefing.writeTo(out);
        CacheFile.writeStamps(others, out);
        cache.save(out);
        return briefing;
    }

    private static Briefing readFrom(Wire.Reader in) {
        List<Trigger> due = new ArrayList<>();
        for (long left = in.number(); left > 0; left--) {
            due.add(new Trigger(in.text(), in.text(), in.text(), in.texts()));
        }
        return new Briefing(due, (int) in.number(), in.texts(), in.text());
    }

    private void writeTo(Wire.Writer out) {
        out.number(due.size());
        for (Trigger trigger : due) {
            out.text(trigger.key()).text(trigger.title()).text(trigger.tag()).texts(trigger.evidence());
        }
        out.number(dueCount).texts(handover).text(news);
    }

    private static boolean hasJournal(Memory memory) {
        return memory.place() instanceof Place.Project
                && (memory.localStore().layout().root().toFile().exists()
                        || Complaints.fileOf(memory).toFile().exists());
    }

    /** Raise the number whenever the layout or the rules change. A copied clone, or another home, has other files. */
    private static CacheFile cacheOf(Memory memory) {
        String format = "briefing 2 for " + memory.settings().upkeep().journalDays() + memory.roots();
        return new CacheFile(memory.projectStore().layout().cache().resolve("briefing"), format);
    }
}
