package dev.repomem.journal;

import dev.repomem.entry.Entry;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Session;
import dev.repomem.system.OneLine;
import dev.repomem.system.Wire;
import java.nio.ByteBuffer;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What patterns need of an entry beyond its card. All of it comes from masked text, and each text is one harmless line.
 *
 * @param session the hash of the host's id of a session
 * @param millis when within its second a session began, or 0 if that is not known
 * @param complaints the prompts in which the user said that something is still broken
 * @param marks the {@link Wording#marks} of an entry that is not a session
 */
@SuppressWarnings("ArrayRecordComponent") // Gists are never compared, and the marks are searched as they are.
record Gist(
        int session,
        int millis,
        String task,
        List<Fault> faults,
        List<String> complaints,
        List<String> nextSteps,
        int[] marks) {
    private static final int MOST_ITEMS = 20;
    private static final int LONGEST_LINE = 240;
    private static final String USER = "User: ";

    static Gist of(Entry entry) {
        if (entry.kind() != Kind.SESSION) {
            String text = String.join("\n", entry.summary(), entry.why(), entry.apply(), entry.content());
            int[] marks = Wording.marks(Wording.of(text));
            return new Gist(0, 0, "", List.of(), List.of(), List.of(), marks);
        }
        Session session = Records.detailsOf(entry);
        Map<String, Fault> faults = new LinkedHashMap<>();
        for (String error : session.errors()) {
            if (faults.size() < MOST_ITEMS) {
                Fault.in(error).ifPresent(fault -> faults.putIfAbsent(fault.key(), fault));
            }
        }
        List<String> complaints = promptsIn(entry).stream()
                .filter(prompt -> !Complaints.phraseIn(prompt).isEmpty())
                .toList();
        return new Gist(
                session.id().hashCode(),
                entry.created() == null ? 0 : entry.created().get(ChronoField.MILLI_OF_SECOND),
                OneLine.of(session.task(), LONGEST_LINE),
                List.copyOf(faults.values()),
                lines(complaints),
                lines(session.nextSteps()),
                new int[0]);
    }

    static Gist readFrom(Wire.Reader in) {
        List<Fault> faults = new ArrayList<>();
        for (long left = in.number(); left > 0; left--) {
            faults.add(new Fault(in.text(), in.texts(), in.texts()));
        }
        byte[] bytes = in.bytes();
        int[] marks = new int[bytes.length / Integer.BYTES];
        ByteBuffer.wrap(bytes).asIntBuffer().get(marks);
        return new Gist((int) in.number(), (int) in.number(), in.text(), faults, in.texts(), in.texts(), marks);
    }

    void writeTo(Wire.Writer out) {
        out.number(faults.size());
        for (Fault fault : faults) {
            out.text(fault.line()).texts(fault.words()).texts(fault.names());
        }
        ByteBuffer bytes = ByteBuffer.allocate(marks.length * Integer.BYTES);
        bytes.asIntBuffer().put(marks);
        out.bytes(bytes.array());
        out.number(session).number(millis).text(task).texts(complaints).texts(nextSteps);
    }

    /** Only hooks know a session's id, and when it began. */
    boolean wasSeenByHooks() {
        return session != 0;
    }

    /** Tells whether the entry's text has a word, or the words of a hyphenated one side by side. */
    boolean mentions(String word) {
        String[] parts = word.split("[-_ ]", -1);
        return Arrays.binarySearch(marks, word.hashCode()) >= 0
                || (parts.length == 2 && Arrays.binarySearch(marks, Wording.pair(parts[0], parts[1])) >= 0);
    }

    /** A record that was written by hand may quote the user in lines of its own. */
    private static List<String> promptsIn(Entry record) {
        List<String> prompts = Activity.of(record).prompts();
        return prompts.isEmpty()
                ? Activity.statementIn(record)
                        .lines()
                        .filter(line -> line.startsWith(USER))
                        .map(line -> line.substring(USER.length()))
                        .toList()
                : prompts;
    }

    private static List<String> lines(List<String> texts) {
        return texts.stream()
                .map(text -> OneLine.of(text, LONGEST_LINE))
                .filter(line -> !line.isEmpty())
                .limit(MOST_ITEMS)
                .toList();
    }
}
