package dev.repomem.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repomem.cli.Dispatcher;
import dev.repomem.cli.Invocation;
import dev.repomem.system.Environment;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;

/** Runs commands in process, as a person in one folder would. */
public final class Shell {
    private final Environment environment;
    private final Clock clock;
    private String input = "";
    private boolean terminal;

    public record Outcome(int code, String out, String err) {}

    public Shell(TestRepo repo) {
        this(repo.environment(), new TestClock());
    }

    public Shell(Environment environment, Clock clock) {
        this.environment = environment;
        this.clock = clock;
    }

    public Shell withInput(String text) {
        input = text;
        return this;
    }

    public Shell atTerminal() {
        terminal = true;
        return this;
    }

    public Outcome run(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Invocation invocation = new Invocation(
                environment,
                clock,
                Path.of("").toAbsolutePath(),
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                () -> terminal);
        int code = Dispatcher.run(List.of(arguments), invocation);
        return new Outcome(code, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Returns the output of a command that must succeed. */
    public String ok(String... arguments) {
        Outcome outcome = run(arguments);
        assertThat(outcome.code()).as(outcome.out() + outcome.err()).isZero();
        return outcome.out();
    }

    public JsonNode json(String... arguments) throws IOException {
        return new ObjectMapper().readTree(ok(arguments));
    }
}
