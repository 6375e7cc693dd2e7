package dev.repomem.journal;

import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.system.Plural;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the journal shows at one moment: where work keeps failing, how audits have fared, and what was left to do. */
public final class Patterns {
    private static final int AUDITS_LISTED = 5;

    /** For how many sessions after it an audit that holds is still news. */
    private static final int NEWS_SESSIONS = 3;

    /** How many sessions that said nothing of their work may pass before earlier next steps are dropped. */
    private static final int SILENT_SESSIONS = 2;

    private final Evidence evidence;
    private final Repetitions repetitions;
    private final List<Repetition> found = new ArrayList<>();
    private long until = Long.MAX_VALUE;

    private Patterns(Memory memory, Library library) throws IOException {
        long now = memory.now().getEpochSecond();
        long kept = Duration.ofDays(memory.settings().upkeep().journalDays()).toSeconds();
        evidence = Evidence.of(memory, library, now - kept);
        repetitions = new Repetitions(evidence);
        Optional<Repetition> complaints = repetitions.ofComplaints(Complaints.noted(memory), now);
        if (complaints.isPresent()) {
            found.add(complaints.get());
            until = complaints.get().since() + Repetitions.COMPLAINTS_COUNT_FOR.toSeconds();
        }
        List<Repetition> others = new ArrayList<>(repetitions.inAreas());
        others.addAll(repetitions.ofErrors());
        others.sort(Comparator.comparingLong(Repetition::last).reversed());
        found.addAll(others);
        if (!evidence.sessions().isEmpty()) {
            until = Math.min(until, evidence.sessions().get(0).time() + kept);
        }
    }

    /** Reads the journal as it is now, or throws a {@link UserError} outside a project. */
    public static Patterns of(Memory memory, Library library) throws IOException {
        memory.place().requireProject();
        return new Patterns(memory, library);
    }

    /** Returns the reasons for a self-audit, latest first, in one area or in all. */
    public List<Trigger> due(Optional<String> area) {
        return in(area).flatMap(repetition -> repetition.due().stream()).toList();
    }

    /** Counts the sessions that were looked at. */
    public long sessions(Optional<String> area) {
        return sessionsIn(area).count();
    }

    /** Returns the lines of the sessions that failed or ended partial, newest first. */
    public List<String> failures(Optional<String> area) {
        return sessionsIn(area)
                .filter(Exhibit::wentBadly)
                .sorted(Exhibit.OLDEST_FIRST.reversed())
                .map(Exhibit::line)
                .toList();
    }

    /** Returns the lines of the latest audits, each with whether it worked. */
    public List<String> audits(Optional<String> area) {
        List<String> lines = new ArrayList<>();
        for (int i = evidence.audits().size() - 1; i >= 0 && lines.size() < AUDITS_LISTED; i--) {
            Exhibit audit = evidence.audits().get(i);
            List<Repetition> answered = answeredBy(audit, area);
            if (answered.isEmpty() && !isIn(audit.areas(), area)) {
                continue;
            }
            int since = repetitions.after(audit, evidence.sessions()).size();
            String verdict;
            if (answered.stream().anyMatch(repetition -> repetition.due().isPresent())) {
                verdict = "It did not hold: the trouble came back.";
            } else if (answered.isEmpty()) {
                verdict = "It answers no current pattern.";
            } else {
                verdict = since == 0 ? "No session has followed it yet." : "It has held: " + heldFor(since);
            }
            lines.add(audit.line() + " " + verdict);
        }
        return lines;
    }

    /** Returns a sentence on the latest audit, during the first sessions after it and if it has held. */
    String news() {
        if (evidence.audits().isEmpty()) {
            return "";
        }
        Exhibit audit = evidence.audits().get(evidence.audits().size() - 1);
        List<Repetition> answered = answeredBy(audit, Optional.empty());
        int since = repetitions.after(audit, evidence.sessions()).size();
        if (answered.isEmpty()
                || since == 0
                || since > NEWS_SESSIONS
                || answered.stream().anyMatch(repetition -> repetition.due().isPresent())) {
            return "";
        }
        return "The audit of " + answered.get(0).subject() + " on " + Exhibit.day(audit.time()) + " has held: "
                + heldFor(since);
    }

    /** Returns the line of the last session that told of its work, then its next steps; or nothing if it left none. */
    List<String> handover() {
        List<Exhibit> sessions = evidence.sessions();
        for (int i = sessions.size() - 1; i >= Math.max(0, sessions.size() - 1 - SILENT_SESSIONS); i--) {
            Exhibit session = sessions.get(i);
            if (!session.gist().nextSteps().isEmpty()) {
                return Stream.concat(Stream.of(session.line()), session.gist().nextSteps().stream())
                        .toList();
            }
            if (session.card().outcome() != null) {
                break;
            }
        }
        return List.of();
    }

    /** Returns the time, in seconds since 1970, when some of the evidence grows too old. */
    long until() {
        return until;
    }

    private List<Repetition> answeredBy(Exhibit audit, Optional<String> area) {
        return in(area).filter(
                        repetition -> repetition.audit().map(Exhibit::card).equals(Optional.of(audit.card())))
                .toList();
    }

    private Stream<Repetition> in(Optional<String> area) {
        return found.stream().filter(repetition -> repetition.areas().isEmpty() || isIn(repetition.areas(), area));
    }

    private Stream<Exhibit> sessionsIn(Optional<String> area) {
        return evidence.sessions().stream().filter(session -> isIn(session.areas(), area));
    }

    private static boolean isIn(Set<String> areas, Optional<String> area) {
        return area.isEmpty() || areas.stream().anyMatch(own -> Areas.isIn(own, area.get()));
    }

    private static String heldFor(int sessions) {
        return Plural.of(sessions, "session") + " since, and the trouble has not come back.";
    }
}
