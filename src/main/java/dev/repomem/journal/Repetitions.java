package dev.repomem.journal;

import dev.repomem.entry.Kind;
import dev.repomem.entry.Outcome;
import dev.repomem.system.OneLine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The four ways in which work keeps failing, and when an audit has answered each. */
final class Repetitions {
    static final Duration COMPLAINTS_COUNT_FOR = Duration.ofDays(7);

    private static final int FAILURES = 2;
    private static final int SAME_ERRORS = 3;
    private static final int COMPLAINTS = 2;
    private static final int SESSIONS_NAMED = 4;
    private static final int QUOTE_LENGTH = 160;
    private static final Duration ONE_SESSION = Duration.ofHours(12);
    private static final String COMPLAINT_TAG = "still-broken";

    private final Evidence evidence;
    private final Map<String, List<Exhibit>> failuresByArea = new LinkedHashMap<>();
    private final Map<String, List<Exhibit>> sessionsByError = new LinkedHashMap<>();
    private final Map<String, Fault> faults = new HashMap<>();

    /** The audits that name no area and no error, and so are taken to be about everything before them. */
    private final Set<Exhibit> general = Collections.newSetFromMap(new IdentityHashMap<>());

    /** For an audit or solution, the session that is taken to have saved it. */
    private final IdentityHashMap<Exhibit, Optional<Exhibit>> authors = new IdentityHashMap<>();

    Repetitions(Evidence evidence) {
        this.evidence = evidence;
        for (Exhibit session : evidence.sessions()) {
            for (String area : session.wentBadly() ? session.areas() : Set.<String>of()) {
                failuresByArea.computeIfAbsent(area, key -> new ArrayList<>()).add(session);
            }
            for (Fault fault : session.gist().faults()) {
                faults.put(fault.key(), fault);
                sessionsByError
                        .computeIfAbsent(fault.key(), key -> new ArrayList<>())
                        .add(session);
            }
        }
        for (Exhibit audit : evidence.audits()) {
            if (audit.areas().isEmpty()
                    && failuresByArea.keySet().stream().noneMatch(area -> names(audit, area))
                    && faults.values().stream().noneMatch(fault -> names(audit, fault))) {
                general.add(audit);
            }
        }
    }

    /** Two sessions failed or ended partial in one area. Areas that have the same sessions count as one. */
    List<Repetition> inAreas() {
        Map<List<String>, Set<String>> alike = new LinkedHashMap<>();
        failuresByArea.forEach((area, sessions) -> {
            if (sessions.size() >= FAILURES) {
                List<String> paths =
                        sessions.stream().map(session -> session.card().path()).toList();
                alike.computeIfAbsent(paths, key -> new LinkedHashSet<>()).add(area);
            }
        });
        return alike.values().stream().map(this::inArea).toList();
    }

    /** The same error appeared in three sessions, or came back after its solution or its audit. */
    List<Repetition> ofErrors() {
        List<Repetition> found = new ArrayList<>();
        sessionsByError.forEach((key, sessions) ->
                ofError(Objects.requireNonNull(faults.get(key)), sessions).ifPresent(found::add));
        return found;
    }

    /** The user said more than once that it is still broken. Any later audit answers that. */
    Optional<Repetition> ofComplaints(List<Complaints.Complaint> noted, long now) {
        long oldest = now - COMPLAINTS_COUNT_FOR.toSeconds();
        List<Complaints.Complaint> all = new ArrayList<>(noted);
        Set<String> areas = new LinkedHashSet<>();
        for (Exhibit session : evidence.sessions()) {
            int id = session.gist().session();
            List<String> said = session.gist().complaints();
            boolean isNoted = noted.stream().anyMatch(complaint -> complaint.session() == id);
            if (!isNoted) {
                said.forEach(words -> all.add(new Complaints.Complaint(session.time(), id, 0, 0, words)));
            }
            if (session.time() >= oldest && (isNoted || !said.isEmpty())) {
                areas.addAll(session.areas());
            }
        }
        all.removeIf(complaint -> complaint.time() < oldest);
        if (all.size() < COMPLAINTS) {
            return Optional.empty();
        }
        all.sort(Comparator.comparingLong(Complaints.Complaint::time).reversed());
        long first = all.get(all.size() - 1).time();
        Optional<Exhibit> audit = latest(evidence.audits(), any -> any.time() >= first);
        List<String> lines = all.stream()
                .limit(SESSIONS_NAMED)
                .map(complaint -> "- " + Exhibit.day(complaint.time())
                        + (complaint.words().isEmpty() ? "" : ": " + quoted(complaint.words())))
                .toList();
        boolean due = audit.isEmpty() || all.get(0).time() > audit.get().time();
        String title = "The user said " + all.size() + " times that it is still broken";
        return Optional.of(new Repetition(
                "what was still broken",
                areas,
                audit,
                first,
                all.get(0).time(),
                due ? Optional.of(trigger(COMPLAINT_TAG, title, COMPLAINT_TAG, lines, audit)) : Optional.empty()));
    }

    /**
     * Returns the sessions that began after an entry was saved. Without hooks a record bears the time of its
     * session's end, so the first to be completed soon after is taken for the one that saved the entry, unless one of
     * these sessions was completed shortly before a solution.
     */
    List<Exhibit> after(Exhibit entry, List<Exhibit> sessions) {
        boolean solvedBefore = entry.card().kind() != Kind.AUDIT
                && before(entry, sessions).stream().anyMatch(session -> couldHaveSaved(session, entry));
        Exhibit author = solvedBefore
                ? null
                : authors.computeIfAbsent(entry, this::authorOf).orElse(null);
        return sessions.stream()
                .filter(session -> session.beganAfter(entry)
                        && (author == null
                                || !session.card().path().equals(author.card().path())))
                .toList();
    }

    private Optional<Exhibit> authorOf(Exhibit entry) {
        return evidence.sessions().stream()
                .filter(session -> session.beganAfter(entry))
                .findFirst()
                .filter(first -> !first.gist().wasSeenByHooks() && couldHaveSaved(first, entry));
    }

    private static boolean couldHaveSaved(Exhibit session, Exhibit entry) {
        return session.card().outcome() == Outcome.COMPLETED
                && Math.abs(session.time() - entry.time()) < ONE_SESSION.toSeconds();
    }

    private Repetition inArea(Set<String> areas) {
        String area = areas.iterator().next();
        List<Exhibit> sessions = Objects.requireNonNull(failuresByArea.get(area));
        Optional<Exhibit> audit = latest(evidence.audits(), candidate -> {
            List<Exhibit> before = before(candidate, sessions);
            return !before.isEmpty() && before.stream().allMatch(session -> covers(candidate, session));
        });
        boolean due = audit.isEmpty() || hasReturned(before(audit.get(), sessions), after(audit.get(), sessions));
        String name = OneLine.of(String.join(", ", areas), QUOTE_LENGTH);
        String title = sessions.size() + " sessions failed or ended partial in " + name;
        String tag = area.indexOf('/') < 0 ? area : Areas.word(area);
        return new Repetition(
                name,
                areas,
                audit,
                sessions.get(0).time(),
                sessions.get(sessions.size() - 1).time(),
                due ? Optional.of(trigger(area, title, tag, lines(sessions, true), audit)) : Optional.empty());
    }

    /** One new failure is enough, unless it shows that it is another matter. Being unfinished once is not. */
    private static boolean hasReturned(List<Exhibit> before, List<Exhibit> after) {
        if (after.size() != 1) {
            return after.size() >= FAILURES;
        }
        List<Fault> errors = after.get(0).gist().faults();
        if (errors.isEmpty()
                || before.stream().allMatch(session -> session.gist().faults().isEmpty())) {
            return after.get(0).card().outcome() == Outcome.FAILED;
        }
        return errors.stream().anyMatch(fault -> before.stream().anyMatch(session -> session.met(fault)));
    }

    private Optional<Repetition> ofError(Fault fault, List<Exhibit> sessions) {
        Exhibit last = sessions.get(sessions.size() - 1);
        Optional<Exhibit> solution = latest(
                evidence.solutions(),
                candidate -> last.beganAfter(candidate)
                        && fault.isQuotedIn(candidate.gist().marks())
                        && !after(candidate, sessions).isEmpty());
        boolean repeats = solution.isPresent() || sessions.size() >= SAME_ERRORS;
        if (!repeats && sessions.size() == 1) {
            return Optional.empty();
        }
        Optional<Exhibit> audit = latest(evidence.audits(), candidate -> {
            List<Exhibit> before = before(candidate, sessions);
            return !before.isEmpty()
                    && (names(candidate, fault)
                            || before.stream()
                                    .anyMatch(
                                            session -> (repeats || session.wentBadly()) && covers(candidate, session)));
        });
        boolean returned = audit.isPresent() && !after(audit.get(), sessions).isEmpty();
        if (!repeats && !returned) {
            return Optional.empty();
        }
        List<String> lines = lines(sessions, false);
        solution.ifPresent(saved -> lines.add(0, saved.line() + " (the solution)"));
        String title = (solution.isPresent()
                        ? "An error came back after its solution was saved: "
                        : "The same error appeared in " + sessions.size() + " sessions: ")
                + quoted(fault.line());
        Set<String> areas = new LinkedHashSet<>();
        sessions.forEach(session -> areas.addAll(session.areas()));
        return Optional.of(new Repetition(
                "the error " + quoted(fault.line()),
                areas,
                audit,
                sessions.get(0).time(),
                last.time(),
                audit.isEmpty() || returned
                        ? Optional.of(trigger(tagOf(fault), title, tagOf(fault), lines, audit))
                        : Optional.empty()));
    }

    private static List<Exhibit> before(Exhibit entry, List<Exhibit> sessions) {
        return sessions.stream().filter(session -> !session.beganAfter(entry)).toList();
    }

    private boolean covers(Exhibit audit, Exhibit session) {
        return general.contains(audit)
                || session.areas().stream().anyMatch(area -> names(audit, area))
                || session.gist().faults().stream().anyMatch(fault -> session.wentBadly() && names(audit, fault));
    }

    /** Beyond its summary, an audit's text counts only if it has no tags or files, since it may speak of other areas in passing. */
    private static boolean names(Exhibit audit, String area) {
        String word = Areas.word(area);
        for (String own : audit.areas()) {
            if (Areas.isIn(area, own) || Areas.word(own).equals(word)) {
                return true;
            }
        }
        return audit.areas().isEmpty()
                ? audit.gist().mentions(word)
                : Wording.of(audit.card().headline()).contains(word);
    }

    private static boolean names(Exhibit audit, Fault fault) {
        return fault.isQuotedIn(audit.gist().marks()) || audit.areas().contains(tagOf(fault));
    }

    private static String tagOf(Fault fault) {
        return "error-" + Integer.toHexString(fault.words().hashCode() | 0x10000000);
    }

    private static Optional<Exhibit> latest(List<Exhibit> entries, Predicate<Exhibit> test) {
        for (int i = entries.size() - 1; i >= 0; i--) {
            if (test.test(entries.get(i))) {
                return Optional.of(entries.get(i));
            }
        }
        return Optional.empty();
    }

    private static Trigger trigger(String key, String title, String tag, List<String> lines, Optional<Exhibit> audit) {
        List<String> all = new ArrayList<>(lines);
        audit.ifPresent(earlier -> all.add(0, earlier.line() + " (an audit that did not hold)"));
        return new Trigger(
                key + audit.map(earlier -> " " + earlier.card().version()).orElse(""), title, tag, all);
    }

    private static List<String> lines(List<Exhibit> sessions, boolean withErrors) {
        List<String> lines = new ArrayList<>();
        for (int i = sessions.size() - 1; i >= 0 && lines.size() < SESSIONS_NAMED; i--) {
            Exhibit session = sessions.get(i);
            Gist gist = session.gist();
            boolean withTask = !session.card().headline().contains(gist.task());
            lines.add(session.line()
                    + (withTask ? " Task: " + quoted(gist.task()) : "")
                    + (withErrors && !gist.faults().isEmpty()
                            ? " Error: " + quoted(gist.faults().get(0).line())
                            : ""));
        }
        return lines;
    }

    private static String quoted(String text) {
        return "“" + OneLine.of(text, QUOTE_LENGTH) + "”";
    }
}
