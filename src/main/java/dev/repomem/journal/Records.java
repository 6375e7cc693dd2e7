package dev.repomem.journal;

import dev.repomem.entry.Anchor;
import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryNames;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Limits;
import dev.repomem.entry.Session;
import dev.repomem.system.OneLine;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashSet;
import java.util.List;

/** Makes one record of all that is known about a session. */
final class Records {
    private static final int MOST_FILES = 200;
    private static final int MOST_ERRORS = 60;
    private static final int SUMMARY_LENGTH = 160;
    private static final Session UNSTATED = new Session("", "", null, List.of(), List.of(), List.of());

    private Records() {}

    static Session detailsOf(Entry record) {
        return record.session() == null ? UNSTATED : record.session();
    }

    /** Joins two records of one session. What the later one says of the outcome and the next steps stands. */
    static Entry join(Entry earlier, Entry later) {
        Session first = detailsOf(earlier);
        Session second = detailsOf(later);
        String said = Activity.statementIn(earlier);
        String statement = Activity.statementIn(later);
        List<String> tags = distinct(earlier.tags(), later.tags());
        return later.toBuilder()
                .content(Activity.of(earlier)
                        .followedBy(Activity.of(later))
                        .after(statement.contains(said) ? statement : (said + "\n\n" + statement).strip()))
                .created(earlier.created() == null ? later.created() : earlier.created())
                .tags(Activity.ends(tags, Limits.TAGS))
                .files(distinct(earlier.files(), later.files()))
                .pinned(earlier.pinned() || later.pinned())
                .session(new Session(
                        first.id().isEmpty() ? second.id() : first.id(),
                        second.task().isEmpty() ? first.task() : second.task(),
                        second.outcome() == null ? first.outcome() : second.outcome(),
                        distinct(first.errors(), second.errors()),
                        distinct(first.approaches(), second.approaches()),
                        second.outcome() == null
                                ? distinct(first.nextSteps(), second.nextSteps())
                                : second.nextSteps()))
                .build();
    }

    /** Returns the record of a session that nobody has said anything about. */
    static Entry blank(Instant now) {
        return Entry.builder(EntryNames.newId(), Activity.NONE.after(""))
                .kind(Kind.SESSION)
                .created(now.truncatedTo(ChronoUnit.MILLIS))
                .build();
    }

    /** Adds what the hooks saw, which never includes an outcome. */
    static Entry with(Entry record, Trail trail) {
        Session stated = detailsOf(record);
        Activity activity = Activity.of(record).followedBy(trail.activity());
        String task = stated.task().isEmpty() && !activity.prompts().isEmpty()
                ? activity.prompts().get(0)
                : stated.task();
        List<Anchor> files = distinct(
                record.files(),
                trail.files().stream().map(path -> new Anchor(path, "")).toList());
        Instant created = record.created();
        return record.toBuilder()
                .summary(trail.withoutRepeats(
                        record.summary().isEmpty() ? summaryOf(task, activity, files) : record.summary()))
                .content(trail.withoutRepeats(activity.after(Activity.statementIn(record))))
                .created(trail.start()
                        .filter(start -> created == null || start.isBefore(created))
                        .orElse(created))
                .files(Activity.ends(files, Math.max(MOST_FILES, record.files().size())))
                .session(new Session(
                        trail.session().isEmpty() ? stated.id() : trail.session(),
                        trail.withoutRepeats(task),
                        stated.outcome(),
                        Activity.ends(
                                distinct(withoutRepeats(stated.errors(), trail), trail.errors()),
                                Math.max(MOST_ERRORS, stated.errors().size())),
                        withoutRepeats(stated.approaches(), trail),
                        withoutRepeats(stated.nextSteps(), trail)))
                .build();
    }

    private static List<String> withoutRepeats(List<String> texts, Trail trail) {
        return texts.stream().map(trail::withoutRepeats).toList();
    }

    private static String summaryOf(String task, Activity activity, List<Anchor> files) {
        String about = task.isEmpty() ? activity.answer() : task;
        if (about.isEmpty()) {
            about = !files.isEmpty()
                    ? "Changed " + files.get(0).path()
                    : activity.failures().isEmpty()
                            ? "A session"
                            : "Ran " + activity.failures().get(0).command();
        }
        return OneLine.of(about, SUMMARY_LENGTH);
    }

    private static <T> List<T> distinct(List<T> first, List<T> second) {
        return List.copyOf(new LinkedHashSet<>(Activity.both(first, second)));
    }
}
