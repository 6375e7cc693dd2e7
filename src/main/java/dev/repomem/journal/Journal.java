package dev.repomem.journal;

import dev.repomem.entry.Entry;
import dev.repomem.memory.Arguments;
import dev.repomem.memory.Audience;
import dev.repomem.memory.Change;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.memory.SessionRecords;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;

/**
 * Keeps one record for each session of a project.
 *
 * <p>The agent's statement is saved at once. Hooks add to the session's {@link Trail}, and move that into the record
 * when the agent has made a statement and when the session ends. Nothing here works outside a project.
 */
public final class Journal {
    private static final int RECOVERED_AT_ONCE = 2;

    /** Deleting waits for the disk. Searches leave out the rest meanwhile. */
    private static final int EXPIRED_AT_ONCE = 200;

    private static final int EXPIRED_AT_A_START = 20;

    private final Memory memory;
    private final SessionRecords records;
    private final Trails trails;

    /** Throws a {@link UserError} outside a project. */
    public Journal(Memory memory) {
        memory.place().requireProject();
        this.memory = memory;
        this.records = new SessionRecords(memory);
        this.trails = new Trails(records.folder());
    }

    public static boolean isOn(Memory memory) {
        return memory.place() instanceof Place.Project
                && memory.settings().upkeep().journal();
    }

    /** Saves the agent's own account of its session. */
    public Change store(Arguments arguments) throws IOException {
        if (!isOn(memory)) {
            throw new UserError("The journal is switched off by the setting 'journal', so nothing was recorded")
                    .withHint("What a later session should know can still be saved with memory_write.");
        }
        Change change = records.add(arguments, Activity::asStatement);
        records.expire(EXPIRED_AT_ONCE);
        if (memory.audience() == Audience.LOCAL) {
            // Only hooks read the briefing.
            Briefing.refresh(memory);
        }
        return change;
    }

    public Trail trailOf(String session) throws IOException {
        Trail trail = new Trail(trails.read(Trails.nameOf(session)));
        trail.belongsTo(session);
        return trail;
    }

    /** Keeps what was added to a session's trail. */
    public void keep(String session, Trail trail) throws IOException {
        trails.append(Trails.nameOf(session), trail.flush());
    }

    /** Makes the statement that the trail names a part of the session's record, before another session can claim it. */
    public void claim(String session, Trail trail) throws IOException {
        keep(session, trail);
        if (record(Trails.nameOf(session), new Trail(""), false).isPresent()) {
            Briefing.refresh(memory);
        }
    }

    /** Marks a session as over, so that it is recorded at the next start if {@link #end} is killed. */
    public void ending(String session, Trail trail) throws IOException {
        trail.ended();
        keep(session, trail);
    }

    /** Records a session that is over, unless nothing happened in it. It may be resumed, and end again. */
    public void end(String session, Trail transcript) throws IOException {
        boolean saved = finish(Trails.nameOf(session), transcript).isPresent();
        // From here on a host that runs out of patience costs only the next start some time.
        if (records.expire(EXPIRED_AT_ONCE) || saved) {
            Briefing.refresh(memory);
        }
        trails.pruneLinks();
    }

    /** At a start, records a few sessions that did not live to their end; and once a day deletes a few expired records. */
    public void tidy() throws IOException {
        List<String> abandoned = trails.abandoned();
        int left = RECOVERED_AT_ONCE;
        for (String name : abandoned) {
            if (!isOn(memory)) {
                trails.forget(name);
            } else if (left > 0 && finish(name, new Trail("")).isPresent()) {
                left--;
            }
        }
        if (records.exist()
                && trails.isFirstOn(
                        memory.now().getEpochSecond() / Duration.ofDays(1).toSeconds())) {
            records.expire(EXPIRED_AT_A_START);
        }
    }

    /** Every session that is over passes here, however it ended. Returns its record as saved, if it has one. */
    private Optional<Entry> finish(String name, Trail transcript) throws IOException {
        Optional<Entry> saved = record(name, transcript, true);
        if (saved.isPresent()) {
            Extractor.enqueue(memory, saved.get().id());
        }
        return saved;
    }

    /** Moves a trail into its session's record, and returns that if it was written. */
    private Optional<Entry> record(String name, Trail transcript, boolean isOver) throws IOException {
        Entry saved;
        try (SessionRecords.Writing writing = records.begin()) {
            String text = trails.read(name);
            if (text.isEmpty()) {
                // Another hook has recorded it meanwhile.
                return Optional.empty();
            }
            Trail trail = new Trail(text);
            Optional<Entry> known = writing.open(trails.recordOf(name));
            trail.fillFrom(transcript, known.map(Activity::of).orElse(Activity.NONE));
            List<Entry> parts = partsOf(known, trail, writing, isOver);
            if (parts.isEmpty() && !trail.isEventful()) {
                if (isOver) {
                    trails.replace(name, text, "");
                }
                return Optional.empty();
            }
            Entry record = Records.with(
                    parts.stream().reduce(Records::join).orElseGet(() -> Records.blank(memory.now())), trail);
            saved = writing.save(record, parts);
            trails.link(name, saved.id());
            trails.replace(name, text, isOver ? "" : trail.continuation());
        }

        return Optional.of(saved);
    }

    /** Returns the session's records, oldest first. */
    private static List<Entry> partsOf(
            Optional<Entry> known, Trail trail, SessionRecords.Writing writing, boolean isOver) throws IOException {
        List<Entry> parts = new ArrayList<>();
        known.ifPresent(parts::add);
        for (String id : new LinkedHashSet<>(trail.records())) {
            Optional<Entry> stated =
                    known.isPresent() && known.get().id().equals(id) ? Optional.empty() : writing.open(id);
            // A forked session's transcript also names the records of the one that it came from.
            if (stated.isPresent() && isFree(stated.get(), trail.session())) {
                parts.add(stated.get());
            }
        }
        // Where no hook reports the agent's call, the latest statement since the start that no session has claimed.
        if (isOver && trail.start().isPresent() && trail.records().isEmpty()) {
            for (String id : writing.statedSince(trail.start().get())) {
                Optional<Entry> stated = writing.open(id)
                        .filter(entry -> isFree(entry, "")
                                && entry.created() != null
                                && !entry.created().isBefore(trail.start().get()));
                if (stated.isPresent()) {
                    parts.add(stated.get());
                    break;
                }
            }
        }
        return parts;
    }

    private static boolean isFree(Entry record, String session) {
        String owner = Records.detailsOf(record).id();
        return owner.isEmpty() || owner.equals(session);
    }
}
