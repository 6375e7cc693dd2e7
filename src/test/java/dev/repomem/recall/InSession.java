package dev.repomem.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Agent;
import dev.repomem.testing.InRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Plays the moments of an agent's session, in process. */
abstract class InSession extends InRepository {
    String session = "session-1";
    String subagent = "";
    String host = "claude";
    boolean warnsAfterwards;

    final Response respond(Moment.Event event) throws IOException {
        return Recall.respond(new Moment(session, subagent, host, event, warnsAfterwards), repo.environment(), clock);
    }

    /** Returns what is injected, if anything is. */
    final String text(Moment.Event event) throws IOException {
        Response response = respond(event);
        assertThat(response).isInstanceOfAny(Response.Inject.class, Response.Silence.class);
        return response instanceof Response.Inject inject ? inject.text() : "";
    }

    final String start(Moment.Cause cause) throws IOException {
        return text(new Moment.Start(cause));
    }

    final List<String> prompt(String text) throws IOException {
        return Agent.ids(text(new Moment.Prompt(text)));
    }

    final Moment.Event read(String... paths) {
        return new Moment.AfterFiles(Stream.of(paths).map(repo.root()::resolve).toList());
    }

    final Moment.Event edit(String path) {
        return new Moment.BeforeEdit(List.of(repo.root().resolve(path)));
    }

    static Moment.Event run(String command) {
        return new Moment.BeforeCommand(command);
    }

    static Moment.Event failed(String command, String output) {
        return new Moment.AfterCommand(command, Moment.Result.FAILED, output);
    }

    static Moment.Event passed(String command) {
        return new Moment.AfterCommand(command, Moment.Result.SUCCEEDED, "");
    }

    final void addExample() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(".memory-example/entries"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                repo.write(".memory/entries/" + file.getFileName(), Files.readString(file));
            }
        }
    }
}
