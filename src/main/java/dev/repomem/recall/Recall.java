package dev.repomem.recall;

import dev.repomem.git.WorkTree;
import dev.repomem.memory.Failure;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.memory.Places;
import dev.repomem.settings.Hooks;
import dev.repomem.store.Layout;
import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;

/** Decides what memory says at each moment of an agent's session, whatever the host. */
public final class Recall {
    private static final String RECORDS = " They are records, and can be out of date.";
    private static final String FOR_PROMPT = "Notes from the project memory (repomem) that may bear on this prompt.";
    private static final String FOR_FILES = "Notes from the project memory (repomem) about ";
    private static final String FOR_FAILURE = "Notes from the project memory (repomem) that may solve this error.";
    private static final String SEARCH = "memory_search finds them.";

    private final Moment moment;
    private final Environment environment;
    private final Memory memory;
    private final Hooks hooks;

    private Recall(Moment moment, Environment environment, Memory memory) {
        this.moment = moment;
        this.environment = environment;
        this.memory = memory;
        this.hooks = memory.settings().hooks();
    }

    /** Answers a moment. The environment's working directory is the one that the event names. */
    public static Response respond(Moment moment, Environment environment, Clock clock) throws IOException {
        boolean before = moment.event() instanceof Moment.BeforeCommand || moment.event() instanceof Moment.BeforeEdit;
        Place place = before ? guarding(environment) : new Places(environment).here();
        if (place instanceof Place.Outside
                && !Layout.global(environment.repomemHome()).root().toFile().exists()) {
            return new Response.Silence();
        }
        try (Memory memory = new Memory(place, environment, clock)) {
            // A memory that cannot be read says so once, at the start.
            boolean unreadable = memory.settings().refusal().isPresent() && !(moment.event() instanceof Moment.Start);
            return memory.settings().hooksDisabled() || unreadable
                    ? new Response.Silence()
                    : new Recall(moment, environment, memory).respond();
        }
    }

    /** An agent that steps into a submodule without a memory of its own stays under the project's guardrails. */
    private static Place guarding(Environment environment) throws IOException {
        Place here = new Places(environment).here();
        Place place = here;
        while (place instanceof Place.Project project) {
            Path root = project.tree().root();
            Path above = root.getParent();
            if (root.resolve(Layout.MEMORY_FOLDER).toFile().exists()) {
                return place;
            }
            if (above == null || WorkTree.find(above).isEmpty()) {
                break;
            }
            place = new Places(environment.in(above)).here();
        }
        return here;
    }

    /** Returns what a prompt is answered with in a context that has seen none of the notes. */
    static String forPrompt(List<Note> notes, int budget) {
        return NoteText.of(FOR_PROMPT + RECORDS, notes, 0, SEARCH, budget).text();
    }

    static Response inject(String text) {
        return text.isEmpty() ? new Response.Silence() : new Response.Inject(text);
    }

    private Response respond() throws IOException {
        new Recorder(moment, environment, memory).record();
        Moment.Event event = moment.event();
        if (event instanceof Moment.Start start) {
            return inject(start.cause() == Moment.Cause.RUN ? run() : start(start.cause()));
        }
        if (event instanceof Moment.Prompt prompt) {
            return inject(prompt(prompt.text()));
        }
        if (event instanceof Moment.BeforeCommand before) {
            return before(Action.ofCommands(Script.commandsIn(before.command()), memory.place(), environment));
        }
        if (event instanceof Moment.BeforeEdit before) {
            return before(Action.ofFiles(before.files(), memory.place()));
        }
        if (event instanceof Moment.AfterFiles after) {
            return inject(afterFiles(Action.ofFiles(after.files(), memory.place())));
        }
        if (event instanceof Moment.AfterCommand after) {
            return inject(afterCommand(after));
        }
        if (hooks.saveReminder() && (event instanceof Moment.Saved || event instanceof Moment.TurnEnd)) {
            try (Context context = context()) {
                if (event instanceof Moment.Saved) {
                    context.reminder().saved();
                } else if (event instanceof Moment.TurnEnd end && moment.isMainAgent()) {
                    return context.reminder().turnEnded(end.afterReminder());
                }
            }
        }
        return new Response.Silence();
    }

    private String run() throws IOException {
        try (Context context = context()) {
            if (context.beganAsNew()) {
                return "";
            }
        }
        return start(Moment.Cause.NEW);
    }

    private String start(Moment.Cause cause) throws IOException {
        Instant began = memory.now();
        AuditCall audit = new AuditCall(memory, moment, environment);
        String text = hooks.atStart() ? sessionText(audit) : "";
        try (Context context = context()) {
            if (!context.begin(cause, moment.origin(), began, memory.now())) {
                return "";
            }
            audit.noteGiven(context);
            if (moment.isMainAgent() && (cause == Moment.Cause.NEW || cause == Moment.Cause.CLEARED)) {
                context.reminder().newSession();
            }
            for (String line : text.split("\n", -1)) {
                if (line.startsWith("- [= ")) {
                    context.show(Note.keyOf(line));
                }
            }
        }
        SessionState.prune(memory.place(), environment);
        return text;
    }

    /** Hosts hide a hook's stderr, so the agent is told why it starts without its memory. */
    private String sessionText(AuditCall audit) throws IOException {
        try {
            return SessionText.of(memory, audit.atStart());
        } catch (UserError e) {
            Failure failure = Failure.of(e);
            return "The project memory (repomem) was not read. " + failure.problem() + ". " + failure.hint();
        }
    }

    private String prompt(String text) throws IOException {
        if (hooks.saveReminder() && moment.isMainAgent()) {
            try (Context context = context()) {
                context.reminder().prompted(text);
            }
        }
        String audit = new AuditCall(memory, moment, environment).onPrompt(text);
        return hooks.onPrompt() ? both(audit, recall(Question.ofPrompt(text), FOR_PROMPT, SEARCH)) : "";
    }

    private Response before(Action action) throws IOException {
        Alarms alarms = new Alarms(hooks.guardrails() ? Triggers.of(memory).guardrails() : List.of(), action);
        if (alarms.isEmpty()) {
            return new Response.Silence();
        }
        try (Context context = context()) {
            return alarms.before(context, moment.warnsAfterwards(), hooks.budget());
        }
    }

    private String afterFiles(Action action) throws IOException {
        if (action.paths().isEmpty()) {
            return "";
        }
        Triggers triggers = Triggers.of(memory);
        Alarms alarms = new Alarms(warnsNow() ? triggers.guardrails() : List.of(), action);
        String warning = "";
        if (!alarms.isEmpty()) {
            try (Context context = context()) {
                warning = alarms.afterFiles(context, hooks.budget());
            }
        }
        boolean anchored = false;
        for (String path : action.paths()) {
            anchored |= triggers.mayHaveEntries(path);
            if (path.startsWith(Layout.MEMORY_FOLDER + "/")) {
                Triggers.forget(memory);
            }
        }
        if (!anchored || !hooks.onFiles()) {
            return warning;
        }
        String files = action.paths().size() == 1 ? OneLine.of(action.paths().get(0), 100) : "these files";
        Question question = new Question(Question.Subject.FILES, action.paths());
        return both(warning, recall(question, FOR_FILES + files + ".", "memory_search(file=…) lists them."));
    }

    private String afterCommand(Moment.AfterCommand ran) throws IOException {
        List<SimpleCommand> commands = Script.commandsIn(ran.command());
        boolean failed = Outcomes.failed(ran, commands);
        Alarms alarms = new Alarms(
                warnsNow() ? Triggers.of(memory).guardrails() : List.of(),
                Action.ofCommands(commands, memory.place(), environment));
        String warning;
        try (Context context = context()) {
            if (hooks.saveReminder() && moment.isMainAgent()) {
                context.reminder().ran(commands, failed, moment.origin());
            }
            warning = alarms.afterCommand(context, hooks.budget());
        }
        if (!failed || !hooks.onFailure()) {
            return warning;
        }
        Question question = new Question(Question.Subject.ERROR, Outcomes.errorLines(ran.output()));
        return both(warning, recall(question, FOR_FAILURE, SEARCH));
    }

    /** The best entries are chosen before those seen are dropped, so that asking again does not dig up worse ones. */
    private String recall(Question question, String heading, String howToGetMore) throws IOException {
        if (question.texts().isEmpty()) {
            return "";
        }
        Question.Answer answer = HookClient.ask(question, memory);
        if (answer.notes().isEmpty()) {
            return "";
        }
        try (Context context = context()) {
            List<Note> unseen = context.unseen(answer.notes());
            return unseen.isEmpty()
                    ? ""
                    : context.show(NoteText.of(heading + RECORDS, unseen, answer.more(), howToGetMore, hooks.budget()));
        }
    }

    private boolean warnsNow() {
        return hooks.guardrails() && moment.warnsAfterwards();
    }

    private Context context() {
        return new Context(moment, memory.place(), environment);
    }

    private static String both(String first, String second) {
        return first.isEmpty() || second.isEmpty() ? first + second : first + "\n\n" + second;
    }
}
