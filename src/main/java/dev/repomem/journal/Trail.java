package dev.repomem.journal;

import dev.repomem.system.OneLine;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What has happened in a running session since its record was last written. Every text is masked as it is added.
 *
 * <p>Each step is a line, which hooks append to an owner-only file without waiting for each other. A line that a crash
 * has spoiled is skipped.
 */
public final class Trail {
    private static final int PROMPT_LENGTH = 500;
    private static final int COMMAND_LENGTH = 300;
    private static final int ANSWER_LENGTH = 2_000;
    private static final int ERROR_LINES = 3;

    private enum Step {
        SESSION,
        BEGAN,
        PROMPT,
        /** The hooks reported prompts, which the record has by now. */
        HEARD,
        FILE,
        FAILURE,
        ERROR,
        ANSWER,
        REMARK,
        RECORD,
        HINT,
        ENDED
    }

    private final List<String> lines = new ArrayList<>();
    private final Censor censor = new Censor();
    private int flushed;

    /** Reads what {@link #flush} has returned. */
    Trail(String text) {
        for (String line : text.substring(0, text.lastIndexOf('\n') + 1).split("\n", -1)) {
            lines.add(line);
        }
        flushed = lines.size();
        for (long hint : numbers(Step.HINT)) {
            censor.hints().add((int) hint);
        }
    }

    /** Returns a trail that is kept in memory only, for what a transcript tells. It masks what this one has masked. */
    public Trail aside() {
        Trail aside = new Trail("");
        aside.censor.hints().addAll(censor.hints());
        return aside;
    }

    public void began(Instant time) {
        if (values(Step.BEGAN).isEmpty()) {
            add(Step.BEGAN, Long.toString(time.toEpochMilli()));
        }
    }

    /** Takes whose settings ran the hook, so that two reports of one prompt do not make it a repeat. */
    public void prompted(String text, String origin) {
        add(Step.PROMPT, OneLine.of(origin) + "\n" + censor.line(text, PROMPT_LENGTH));
    }

    /** Takes a path relative to the project's root. */
    public void changed(String path) {
        if (!values(Step.FILE).contains(path)) {
            add(Step.FILE, censor.hide(path));
        }
    }

    /** Masks a command's output, which must be done before lines are picked from it. */
    public String masked(String output) {
        return censor.hide(output);
    }

    /**
     * Adds a failed command.
     *
     * @param errorLines the most telling first
     * @param isWork whether it set out to do something; one that only looked adds nothing to the session's errors
     */
    public void failed(String command, List<String> errorLines, boolean isWork) {
        String line = censor.line(command, COMMAND_LENGTH);
        String error = censor.hide(String.join("\n", errorLines.subList(0, Math.min(errorLines.size(), ERROR_LINES))));
        add(Step.FAILURE, line + "\n" + error);
        if (isWork && !error.isEmpty()) {
            add(Step.ERROR, error);
        }
    }

    /** A postscript, such as the reply to a hook's reminder, follows the answer before it rather than replace it. */
    public void answered(String text, boolean isPostscript) {
        String answer =
                censor.hide(text.replace("\r\n", "\n").replace('\r', '\n')).strip();
        if (isPostscript && !last(Step.ANSWER).endsWith(answer)) {
            answer = (last(Step.ANSWER) + "\n" + answer).strip();
        } else if (isPostscript) {
            return;
        }
        boolean fits = answer.codePointCount(0, answer.length()) <= ANSWER_LENGTH;
        add(Step.ANSWER, fits ? answer : answer.substring(0, answer.offsetByCodePoints(0, ANSWER_LENGTH)) + "…");
    }

    public void remark(String text) {
        add(Step.REMARK, censor.line(text, PROMPT_LENGTH));
    }

    /** Notes that the agent has logged this session as a record of its own. */
    public void logged(String id) {
        add(Step.RECORD, id);
    }

    /**
     * Adds what a transcript has and neither this trail nor the record so far does. A transcript tells the whole
     * session, and in other words than the hooks.
     */
    void fillFrom(Trail transcript, Activity recorded) {
        Activity known = recorded.followedBy(activity());
        boolean hasPrompts = hasHeardPrompts();
        List<String> unmatched = new ArrayList<>(known.prompts());
        Set<String> commands = new HashSet<>();
        for (Activity.FailedCommand failure : known.failures()) {
            commands.add(failure.command());
        }
        Activity told = transcript.activity();
        for (String prompt : told.prompts()) {
            if (!hasPrompts && !unmatched.remove(prompt)) {
                add(Step.PROMPT, "\n" + prompt);
            }
        }
        List<String> errors = transcript.errors();
        for (Activity.FailedCommand failure : told.failures()) {
            if (!commands.contains(failure.command())) {
                add(Step.FAILURE, failure.command() + "\n" + failure.error());
                if (errors.contains(failure.error())) {
                    add(Step.ERROR, failure.error());
                }
            }
        }
        if (last(Step.ANSWER).isEmpty()) {
            add(Step.ANSWER, told.answer());
        }
        for (Step step : List.of(Step.FILE, Step.RECORD, Step.REMARK)) {
            for (String value : transcript.values(step)) {
                add(step, value);
            }
        }
        censor.hints().addAll(transcript.censor.hints());
    }

    void belongsTo(String session) {
        if (session().isEmpty()) {
            add(Step.SESSION, OneLine.of(session, 200));
        }
    }

    void ended() {
        add(Step.ENDED, "1");
    }

    String session() {
        return last(Step.SESSION);
    }

    Optional<Instant> start() {
        List<Long> times = numbers(Step.BEGAN);
        return times.isEmpty() ? Optional.empty() : Optional.of(Instant.ofEpochMilli(times.get(0)));
    }

    boolean hasEnded() {
        return !values(Step.ENDED).isEmpty();
    }

    /** Tells whether anything happened that a record would hold. */
    boolean isEventful() {
        Activity activity = activity();
        return !(activity.prompts().isEmpty()
                && activity.failures().isEmpty()
                && activity.answer().isEmpty()
                && files().isEmpty());
    }

    List<String> records() {
        return values(Step.RECORD);
    }

    List<String> files() {
        return values(Step.FILE);
    }

    List<String> errors() {
        return values(Step.ERROR).stream().map(censor::withoutRepeats).toList();
    }

    /** Hides the values that this session's texts gave away in a text that lacks their telling words. */
    String withoutRepeats(String text) {
        return censor.withoutRepeats(text);
    }

    Activity activity() {
        List<String> prompts = new ArrayList<>();
        String origin = null;
        for (String value : values(Step.PROMPT)) {
            String[] parts = value.split("\n", 2);
            origin = origin == null ? parts[0] : origin;
            if (parts.length == 2 && parts[0].equals(origin) && !parts[1].isEmpty()) {
                prompts.add(parts[1]);
            }
        }
        List<Activity.FailedCommand> failures = new ArrayList<>();
        for (String value : values(Step.FAILURE)) {
            String[] parts = value.split("\n", 2);
            failures.add(new Activity.FailedCommand(parts[0], parts.length == 2 ? parts[1] : ""));
        }
        return new Activity(prompts, failures, last(Step.ANSWER), values(Step.REMARK));
    }

    /** Returns what the rest of a session needs of this trail once the record has it. */
    String continuation() {
        Trail rest = aside();
        rest.belongsTo(session());
        rest.add(Step.HEARD, hasHeardPrompts() ? "1" : "");
        return rest.flush();
    }

    private boolean hasHeardPrompts() {
        return !values(Step.PROMPT).isEmpty() || !values(Step.HEARD).isEmpty();
    }

    /** Returns the lines that were added since the last call. */
    String flush() {
        List<Long> known = numbers(Step.HINT);
        for (int hint : censor.hints()) {
            if (!known.contains((long) hint)) {
                add(Step.HINT, Integer.toString(hint));
            }
        }
        StringBuilder text = new StringBuilder();
        for (; flushed < lines.size(); flushed++) {
            text.append(lines.get(flushed)).append('\n');
        }
        return text.toString();
    }

    /** A value's line breaks are kept as carriage returns, of which it has none otherwise. */
    private void add(Step step, String value) {
        if (!value.isEmpty()) {
            lines.add(step.name() + " " + value.replace('\r', ' ').replace('\n', '\r'));
        }
    }

    private List<String> values(Step step) {
        List<String> values = new ArrayList<>();
        String start = step.name() + " ";
        for (String line : lines) {
            if (line.startsWith(start)) {
                values.add(line.substring(start.length()).replace('\r', '\n'));
            }
        }
        return values;
    }

    private String last(Step step) {
        List<String> values = values(step);
        return values.isEmpty() ? "" : values.get(values.size() - 1);
    }

    private List<Long> numbers(Step step) {
        List<Long> numbers = new ArrayList<>();
        for (String value : values(step)) {
            try {
                long number = Long.parseLong(value);
                if (number >= 0 && number < 1L << 46) {
                    numbers.add(number);
                }
            } catch (NumberFormatException spoiled) {
                // The other lines still count.
            }
        }
        return numbers;
    }
}
