package dev.repomem.mcp;

import dev.repomem.memory.Arguments;
import dev.repomem.memory.Failure;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Models;
import dev.repomem.memory.Place;
import dev.repomem.memory.Places;
import dev.repomem.system.Environment;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Offers the memory as tools. It opens nothing until the first call, and keeps each project open after that. */
public final class MemoryTools implements Toolbox, Closeable {
    /** Gemini and Cline add an argument of their own to every tool, and pass it on. */
    private static final Set<String> NOT_FOR_THE_USE_CASE = Set.of("project", "wait_for_previous", "task_progress");

    private final Environment environment;
    private final Clock clock;
    private final Roots rootsRule;
    private final Models models;
    private final List<Tool> tools = CoreTools.all();
    private final Map<Place, Memory> open = new HashMap<>();

    /** Whether a client's roots choose the project, or the user has chosen it with {@code -C}. */
    public enum Roots {
        FOLLOWED,
        IGNORED
    }

    public MemoryTools(Environment environment, Clock clock, Roots rootsRule) {
        this.environment = environment;
        this.clock = clock;
        this.rootsRule = rootsRule;
        this.models = new Models(environment);
    }

    @Override
    public String instructions() {
        return "The team's memory, kept in this git repository. Check it before work: memory_get opens an [→ id] line,"
                + " memory_search finds more. Save conventions, corrections, gotchas and hard-won fixes with"
                + " memory_write, unasked.";
    }

    @Override
    public List<ToolDefinition> definitions() {
        return tools.stream().map(Tool::definition).toList();
    }

    @Override
    public synchronized ToolReply call(String name, Map<String, @Nullable Object> given, Supplier<List<Path>> roots) {
        Tool tool = tools.stream()
                .filter(candidate -> candidate.definition().name().equals(name))
                .findFirst()
                .orElseThrow();
        try {
            Arguments arguments = new Arguments(given);
            Memory memory = memoryAt(arguments.word("project"), rootsRule == Roots.FOLLOWED ? roots.get() : List.of());
            return new ToolReply(tool.action().run(memory, arguments.without(NOT_FOR_THE_USE_CASE)), false);
        } catch (IOException | RuntimeException e) {
            Failure failure = Failure.of(e);
            return new ToolReply((failure.problem() + "\n" + failure.hint()).strip(), true);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        for (Memory memory : open.values()) {
            memory.close();
        }
        open.clear();
        models.close();
    }

    private Memory memoryAt(Optional<String> project, List<Path> roots) throws IOException {
        Places places = new Places(environment);
        Place place = project.isPresent() ? places.named(project.get(), roots) : places.among(roots);
        return open.computeIfAbsent(place, key -> new Memory(key, environment, clock, models));
    }
}
