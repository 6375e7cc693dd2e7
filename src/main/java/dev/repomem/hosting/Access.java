package dev.repomem.hosting;

import dev.repomem.database.Database;
import dev.repomem.database.DatabaseException;
import dev.repomem.git.WorkTree;
import dev.repomem.hosting.ProjectLog.Event;
import dev.repomem.memory.Failure;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Models;
import dev.repomem.memory.Projects;
import dev.repomem.memory.SharedProject;
import dev.repomem.store.Layout;
import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Opens the served projects to callers. A call reaches the projects of its token, by name, and in each the team's entries
 * and the token's journal. It fails only with a {@link UserError} that is fit to show. Thread-safe: calls run side by
 * side, but for the writes to one project.
 */
public final class Access implements Closeable {
    private static final int NAMES_LISTED = 20;
    private static final int FRAMES_LOGGED = 5;

    private final ServedProjects served;
    private final Environment environment;
    private final Clock clock;
    private final Models models;
    private final Seats seats;
    private final ProjectLog log;

    /** What a call may change. */
    public enum Reach {
        NOTHING,
        JOURNAL,
        /** The team's entries, and the journal too. */
        PROJECT
    }

    /** The projects and the database stay the caller's to close, after this. */
    public Access(
            ServedProjects served, Environment environment, Clock clock, Optional<Database> database, ProjectLog log) {
        this.log = log;
        this.served = served;
        this.environment = environment;
        this.clock = clock;
        this.models = new Models(environment);
        this.seats = new Seats(environment, clock, models, database, caller -> new Granted(caller, note -> {}));
    }

    /** Runs a call in the project that it names, or in the caller's only one. */
    public <T> ServedProject.Done<T> in(Caller caller, Optional<String> name, Reach reach, Projects.Visit<T> call) {
        ServedProject project = projectOf(caller, name);
        if (reach != Reach.NOTHING && !caller.may(Caller.Right.WRITE)) {
            throw new UserError("This token may only read, so nothing was changed")
                    .withHint(
                            "Tell the user what you would have saved. The server's operator can give them a token that writes.");
        }
        ServedProject.Call<T> seated = tree -> {
            try (Seats.Seat seat = seats.take(caller, project, tree)) {
                return reach == Reach.NOTHING ? seat.read(call) : seat.change(call);
            } catch (UserError e) {
                throw withoutFolders(e, tree);
            }
        };
        try {
            return reach == Reach.PROJECT ? project.write(seated) : project.read(seated);
        } catch (IOException | RuntimeException e) {
            throw fitToShow(e, project.name());
        }
    }

    /** Runs a call that reads each of the caller's projects in turn, through {@link Memory#projects}. */
    public <T> ServedProject.Done<T> across(Caller caller, Projects.Visit<T> call) {
        if (namesOf(caller).isEmpty()) {
            throw noProjects();
        }
        Set<String> notes = new LinkedHashSet<>();
        try (Memory lobby = SharedProject.lobby(new Granted(caller, notes::add), environment, clock, models)) {
            T value = call.read(lobby);
            return new ServedProject.Done<>(value, List.copyOf(notes));
        } catch (IOException | RuntimeException e) {
            throw fitToShow(e, "*");
        }
    }

    /** Returns a sentence on the projects that a caller can name. */
    public String describeProjects(Caller caller) {
        List<String> names = namesOf(caller);
        if (names.size() > 1) {
            return choiceOf(names);
        }
        return names.isEmpty() ? noProjects().problem() + "." : "The project is " + names.get(0) + ".";
    }

    /** Throws what {@link #in} would if the caller cannot reach a project. */
    public void require(Caller caller, String name) {
        projectOf(caller, Optional.of(name));
    }

    /** Saves the caches. No call may be running. */
    @Override
    public void close() throws IOException {
        try (models) {
            seats.close();
        }
    }

    /** A project of somebody else's is refused in the same words as one that does not exist. */
    private ServedProject projectOf(Caller caller, Optional<String> name) {
        Optional<ServedProject> named = name.filter(caller::reaches).flatMap(served::find);
        if (named.isPresent()) {
            return named.get();
        }
        List<String> names = namesOf(caller);
        if (names.isEmpty()) {
            throw noProjects();
        }
        if (name.isEmpty() && names.size() == 1) {
            return served.find(names.get(0)).orElseThrow();
        }
        String problem = name.map(given -> "This token has no project called '" + OneLine.of(given, 100) + "'")
                .orElse("This token has " + names.size() + " projects, and the call names none");
        throw new UserError(problem).withHint(choiceOf(names));
    }

    private static String choiceOf(List<String> names) {
        return "Give as 'project' one of these names: "
                + String.join(", ", names.subList(0, Math.min(names.size(), NAMES_LISTED)))
                + (names.size() > NAMES_LISTED ? ", or another that memory_list_projects shows." : ".");
    }

    private List<String> namesOf(Caller caller) {
        return served.names().stream().filter(caller::reaches).toList();
    }

    private static UserError noProjects() {
        return new UserError("The server has none of this token's projects")
                .withHint("Ask its operator for a token that names one which it serves.");
    }

    /** The only errors that name a file in full are those about a setting's place. */
    private static UserError withoutFolders(UserError error, WorkTree tree) {
        Path memory = tree.root().resolve(Layout.MEMORY_FOLDER);
        return error.problem().startsWith(memory.toString())
                ? new UserError(Layout.MEMORY_FOLDER
                                + error.problem().substring(memory.toString().length()))
                        .withHint("Tell the server's operator. Nothing was changed.")
                : error;
    }

    /** What the system says of a failure names the server's files, so it goes to the log alone. */
    private UserError fitToShow(Exception failure, String project) {
        if (failure instanceof UserError error) {
            return error;
        }
        log.event(project, Event.CALL_FAILED, causeOf(failure));
        String problem = failure instanceof DatabaseException
                ? String.valueOf(failure.getMessage())
                : "The server could not finish the call";
        return new UserError(problem)
                .withHint(
                        "Nothing stored before it is lost. If it fails again, tell the server's operator, whose log has the cause.");
    }

    /** The message of a bug may quote the call, so its place stands for it. */
    private static String causeOf(Exception failure) {
        return failure instanceof IOException || failure instanceof UncheckedIOException
                ? Failure.of(failure).problem()
                : "repomem has a bug: " + failure.getClass().getName() + " at "
                        + Arrays.stream(failure.getStackTrace())
                                .limit(FRAMES_LOGGED)
                                .toList();
    }

    /** A token's projects. Each visit is a call of its own, so that no two projects are held at once. */
    private final class Granted implements Projects {
        private final Caller caller;
        private final Consumer<String> notes;

        Granted(Caller caller, Consumer<String> notes) {
            this.caller = caller;
            this.notes = notes;
        }

        @Override
        public List<Known> list() {
            return namesOf(caller).stream()
                    .map(name -> new Known(name, Optional.empty()))
                    .toList();
        }

        @Override
        public <T> T open(Known project, Visit<T> visit) {
            ServedProject.Done<T> done = in(caller, Optional.of(project.name()), Reach.NOTHING, visit);
            done.notes().forEach(notes);
            return done.value();
        }
    }
}
