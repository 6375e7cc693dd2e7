package dev.repomem.journal;

import dev.repomem.entry.Entry;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.StringJoiner;

/**
 * What the hooks saw of a session. A record holds it as the last part of its content, where people can read it too.
 *
 * @param prompts the user's, one line each, in order and with their repeats
 * @param answer the agent's last, or empty
 * @param remarks what could not be read, one line each
 */
public record Activity(List<String> prompts, List<FailedCommand> failures, String answer, List<String> remarks) {
    static final Activity NONE = new Activity(List.of(), List.of(), "", List.of());

    private static final int MOST_PROMPTS = 60;
    private static final int MOST_FAILURES = 30;

    private static final String HEADING = "## Seen by the hooks";
    private static final String PROMPTS = "Prompts:";
    private static final String FAILURES = "Failed commands:";
    private static final String ANSWER = "Final answer:";
    private static final String REMARKS = "Remarks:";
    private static final String ITEM = "- ";
    private static final String INDENT = "  ";

    /** A command as one line, and the few lines that say why it failed. */
    public record FailedCommand(String command, String error) {}

    public Activity {
        prompts = ends(prompts, MOST_PROMPTS);
        failures = ends(List.copyOf(new LinkedHashSet<>(failures)), MOST_FAILURES);
        remarks = List.copyOf(new LinkedHashSet<>(remarks));
    }

    /** Reads a record's content. One that was written by hand, or that no hook saw, has no activity. */
    public static Activity of(Entry record) {
        List<String> prompts = new ArrayList<>();
        List<FailedCommand> failures = new ArrayList<>();
        List<String> remarks = new ArrayList<>();
        StringJoiner answer = new StringJoiner("\n");
        String section = "";
        for (String line : record.content().substring(startIn(record.content())).split("\n", -1)) {
            String text = line.substring(Math.min(line.length(), ITEM.length()));
            if (isSection(line)) {
                section = line;
            } else if (section.equals(ANSWER) && (line.isEmpty() || line.startsWith(INDENT))) {
                answer.add(text);
            } else if (line.startsWith(ITEM) && section.equals(FAILURES)) {
                failures.add(new FailedCommand(text, ""));
            } else if (line.startsWith(ITEM)) {
                (section.equals(PROMPTS) ? prompts : remarks).add(text);
            } else if (line.startsWith(INDENT) && section.equals(FAILURES) && !failures.isEmpty()) {
                FailedCommand last = failures.remove(failures.size() - 1);
                failures.add(new FailedCommand(last.command(), (last.error() + "\n" + text).strip()));
            } else if (!line.isBlank() && !line.equals(HEADING)) {
                // Added by hand, and not to be lost when the record is written again.
                remarks.add(line.strip());
            }
        }
        return new Activity(prompts, failures, answer.toString().strip(), remarks);
    }

    /** Returns the part of a record's content that the agent or a person wrote. */
    public static String statementIn(Entry record) {
        return record.content().substring(0, startIn(record.content())).strip();
    }

    /** Makes sure that no line of a statement is taken for the start of the hooks' part. */
    static String asStatement(String text) {
        return text.replace(HEADING, "#" + HEADING);
    }

    /** Keeps how a long list began, and more of how it ended. */
    static <T> List<T> ends(List<T> items, int most) {
        List<T> kept = new ArrayList<>(items);
        if (kept.size() > most) {
            kept.subList(most / 3, kept.size() - (most - most / 3)).clear();
        }
        return List.copyOf(kept);
    }

    static <T> List<T> both(List<T> first, List<T> second) {
        List<T> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }

    Activity followedBy(Activity later) {
        return new Activity(
                both(prompts, later.prompts),
                both(failures, later.failures),
                later.answer.isEmpty() ? answer : later.answer,
                both(remarks, later.remarks));
    }

    boolean isEmpty() {
        return prompts.isEmpty() && failures.isEmpty() && answer.isEmpty() && remarks.isEmpty();
    }

    /** Returns a record's content. No line of the session's own texts starts in the first column. */
    String after(String statement) {
        if (isEmpty() && !statement.isEmpty()) {
            return statement;
        }
        StringBuilder text = new StringBuilder(statement.isEmpty() ? "" : statement + "\n\n");
        text.append(HEADING).append('\n');
        list(PROMPTS, prompts, text);
        text.append(failures.isEmpty() ? "" : FAILURES + "\n");
        for (FailedCommand failure : failures) {
            text.append(ITEM).append(failure.command()).append('\n');
            indent(failure.error(), text);
        }
        text.append(answer.isEmpty() ? "" : ANSWER + "\n");
        indent(answer, text);
        list(REMARKS, remarks, text);
        return text.toString();
    }

    private static void list(String section, List<String> items, StringBuilder text) {
        text.append(items.isEmpty() ? "" : section + "\n");
        for (String item : items) {
            text.append(ITEM).append(item).append('\n');
        }
    }

    private static void indent(String lines, StringBuilder text) {
        for (String line : lines.isEmpty() ? new String[0] : lines.split("\n", -1)) {
            text.append(line.isEmpty() ? "" : INDENT).append(line).append('\n');
        }
    }

    private static boolean isSection(String line) {
        return line.equals(PROMPTS) || line.equals(FAILURES) || line.equals(ANSWER) || line.equals(REMARKS);
    }

    private static int startIn(String content) {
        int start = ("\n" + content).lastIndexOf("\n" + HEADING + "\n");
        return start < 0 ? content.length() : start;
    }
}
