package dev.repomem.hook;

import dev.repomem.recall.Moment;
import dev.repomem.recall.Recall;
import dev.repomem.recall.Response;
import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One run of a host's hook. */
public final class Hook {
    /** The hosts are told to wait 15 seconds, which leaves time for a JVM that starts slowly. */
    public static final Duration LIMIT = Duration.ofSeconds(10);

    private final String host;
    private final Environment environment;
    private final Clock clock;
    private volatile @Nullable Environment ended;

    public Hook(String host, Environment environment, Clock clock) {
        this.host = host;
        this.environment = environment;
        this.clock = clock;
    }

    /**
     * Reads one event and returns what to print, which is often nothing.
     *
     * @throws UserError when the limit passes; the work is left to a daemon thread, which ends with the process
     */
    public String answer(InputStream in, Duration limit) throws IOException {
        // Not a lambda, whose first use costs milliseconds.
        FutureTask<String> work = new FutureTask<>(new Callable<>() {
            @Override
            public String call() throws IOException {
                return answer(translator(host, Input.read(in)));
            }
        });
        Thread worker = new Thread(work, "repomem-hook");
        worker.setDaemon(true);
        worker.start();
        try {
            return work.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw new UserError("The hook gave up after " + limit.toMillis() + " ms")
                    .withHint("If the memory is large and new here, `repomem index` prepares it.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return "";
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        }
    }

    /** Returns where the session ran, if the event ended one; also after {@link #answer} has failed. */
    public Optional<Environment> endedIn() {
        return Optional.ofNullable(ended);
    }

    static Translator translator(String host, Input input) {
        return switch (host) {
            case "claude" -> CursorTranslator.wrote(input) ? new CursorTranslator(input) : new ClaudeTranslator(input);
            case "codex" -> new CodexTranslator(input);
            case "gemini" -> new GeminiTranslator(input);
            case "cline" -> new ClineTranslator(input);
            case "cursor" -> new CursorTranslator(input);
            default ->
                throw new UserError("Unknown host '" + OneLine.of(host, 40) + "'")
                        .withHint("This release knows: claude, codex, gemini, cline, cursor.");
        };
    }

    /** Names the settings that ran this hook: one host can run a project's, a person's and a plugin's for one event. */
    private String origin() {
        String wiring = environment.variable("CLAUDE_PLUGIN_ROOT").isPresent()
                ? "plugin"
                : environment.variable("REPOMEM_WIRING").orElse("");
        return wiring.isEmpty() ? host : host + "-" + wiring;
    }

    /** One tool call can be several moments. All that they say is said together, and one denial stops the call. */
    private String answer(Translator translator) throws IOException {
        Environment there = environment.in(environment.resolve(translator.folder()));
        StringJoiner texts = new StringJoiner("\n\n");
        boolean denied = false;
        List<Moment.Event> events = Events.withFilesRead(translator.events(there), there);
        for (Moment.Event event : events) {
            if (event instanceof Moment.End) {
                ended = there;
            }
            Moment moment =
                    new Moment(translator.session(), translator.agent(), origin(), event, translator.warnsAfterwards());
            Response response = Recall.respond(moment, there, clock);
            if (response instanceof Response.Remind remind) {
                if (events.size() == 1) {
                    return translator.answer(response);
                }
                texts.add(remind.text());
            } else if (response instanceof Response.Deny deny) {
                denied = true;
                texts.add(deny.reason());
            } else if (response instanceof Response.Inject inject) {
                texts.add(inject.text());
            }
        }
        if (texts.length() == 0) {
            return "";
        }
        return translator.answer(denied ? new Response.Deny(texts.toString()) : new Response.Inject(texts.toString()));
    }
}
