package dev.repomem.recall;

import dev.repomem.journal.Journal;
import dev.repomem.journal.Trail;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Layout;
import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.util.List;

/** Tells the journal what it keeps of each moment. */
final class Recorder {
    private final Moment moment;
    private final Environment environment;
    private final Memory memory;

    Recorder(Moment moment, Environment environment, Memory memory) {
        this.moment = moment;
        this.environment = environment;
        this.memory = memory;
    }

    /** Throws only at a session's end, where there is nothing to say that a failure could spoil. */
    void record() throws IOException {
        Moment.Event event = moment.event();
        if (!(memory.place() instanceof Place.Project)) {
            return;
        }

        if (event instanceof Moment.End end) {
            end(end);
        } else if (!(event instanceof Moment.BeforeCommand || event instanceof Moment.BeforeEdit)) {
            try {
                follow(event);
            } catch (IOException | UserError unwritable) {
                // The agent still gets its notes, and the end of the session says what is wrong.
            }
        }
    }

    private void follow(Moment.Event event) throws IOException {
        Journal journal = new Journal(memory);
        if (event instanceof Moment.Start && moment.isMainAgent()) {
            journal.tidy();
        }
        if (!isRecorded()) {
            return;
        }
        Trail trail = journal.trailOf(moment.session());
        trail.began(memory.now());
        add(event, trail);
        if (event instanceof Moment.Logged) {
            journal.claim(moment.session(), trail);
        } else {
            journal.keep(moment.session(), trail);
        }
    }

    private void end(Moment.End end) throws IOException {
        if (!isRecorded() || !moment.isMainAgent()) {
            return;
        }
        Journal journal = new Journal(memory);
        Trail trail = journal.trailOf(moment.session());
        trail.answered(end.answer(), false);
        journal.ending(moment.session(), trail);
        Moment.Past past = end.transcript().read();
        Trail told = trail.aside();
        for (Moment.Event event : past.events()) {
            add(event, told);
        }
        told.remark(past.damage());
        journal.end(moment.session(), told);
        if (!past.damage().isEmpty()) {
            throw new UserError(OneLine.of(Masks.hide(past.damage())))
                    .withHint("The journal has what the hooks saw of the session, and what could be read.");
        }
    }

    private void add(Moment.Event event, Trail trail) {
        if (event instanceof Moment.Prompt prompt && moment.isMainAgent()) {
            trail.prompted(prompt.text(), moment.origin());
        } else if (event instanceof Moment.TurnEnd end
                && moment.isMainAgent()
                && !end.answer().isBlank()) {
            trail.answered(end.answer(), end.afterReminder());
        } else if (event instanceof Moment.AfterFiles after && after.changed()) {
            changed(Action.ofFiles(after.files(), memory.place()), trail);
        } else if (event instanceof Moment.AfterCommand ran) {
            ran(ran, trail);
        } else if (event instanceof Moment.Logged logged) {
            trail.logged(logged.id());
        }
    }

    private void ran(Moment.AfterCommand ran, Trail trail) {
        List<SimpleCommand> commands = Script.commandsIn(ran.command());
        if (!Outcomes.failed(ran, commands)) {
            changed(Action.ofCommands(commands, memory.place(), environment), trail);
            return;
        }
        // The command comes first, since its output can repeat a password without the option that gives it away.
        trail.masked(ran.command());
        List<String> errorLines = Outcomes.errorLines(trail.masked(ran.output()));
        boolean isWork = !Outcomes.jobsIn(commands).isEmpty();
        if (isWork || !errorLines.isEmpty()) {
            trail.failed(ran.command(), errorLines, isWork);
        }
    }

    private static void changed(Action action, Trail trail) {
        for (String path : action.paths()) {
            if (!path.startsWith(".git/") && !path.startsWith(Layout.MEMORY_FOLDER + "/") && !path.equals("./")) {
                trail.changed(path);
            }
        }
    }

    /** Without an id, one session's moments cannot be told from another's. */
    private boolean isRecorded() {
        return Journal.isOn(memory) && !moment.session().isEmpty();
    }
}
