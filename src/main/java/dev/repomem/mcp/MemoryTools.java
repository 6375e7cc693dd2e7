package dev.repomem.mcp;

import dev.repomem.memory.Arguments;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Models;
import dev.repomem.memory.Place;
import dev.repomem.memory.Places;
import dev.repomem.memory.WideSearch;
import dev.repomem.recall.HookServer;
import dev.repomem.system.Environment;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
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
    static final Set<String> NOT_FOR_THE_USE_CASE = Set.of("project", "wait_for_previous", "task_progress");

    private static final Set<String> TAKE_EVERY_PROJECT = Set.of("memory_search", "memory_list_projects");

    private final Environment environment;
    private final Clock clock;
    private final Roots rootsRule;
    private final Models models;
    private final List<Tool> tools;
    private final List<HookServer> hookServers = new ArrayList<>();
    private final Map<Place, Memory> open = new HashMap<>();
    private boolean answersHooks;
    private boolean closed;

    /** Whether a client's roots choose the project, or the user has chosen it with {@code -C}. */
    public enum Roots {
        FOLLOWED,
        IGNORED
    }

    /** Which tools are offered: all, or the seven of the main job. */
    public enum Offer {
        ALL,
        CORE;

        List<Tool> tools() {
            List<Tool> tools = new ArrayList<>(CoreTools.all());
            if (this == ALL) {
                tools.addAll(ExtraTools.all());
            }
            return tools;
        }
    }

    public MemoryTools(Environment environment, Clock clock, Roots rootsRule, Offer offer) {
        this.environment = environment;
        this.clock = clock;
        this.rootsRule = rootsRule;
        this.models = new Models(environment);
        this.tools = offer.tools();
    }

    /** Answers hooks from now on: those of the working directory's project, and of each that a call opens. */
    public synchronized void answerHooks() {
        answersHooks = true;
        try {
            if (!closed) {
                open.forEach(this::listen);
                memoryAt(Optional.empty(), List.of());
            }
        } catch (IOException unreadable) {
            // The first call says why.
        }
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
            Optional<String> project = arguments.word("project");
            boolean wide = TAKE_EVERY_PROJECT.contains(name)
                    && project.filter(WideSearch.EVERY_PROJECT::equals).isPresent();
            Memory memory =
                    memoryAt(wide ? Optional.empty() : project, rootsRule == Roots.FOLLOWED ? roots.get() : List.of());
            return new ToolReply(
                    tool.action().run(memory, wide ? arguments : arguments.without(NOT_FOR_THE_USE_CASE)), false);
        } catch (IOException | RuntimeException e) {
            return ToolReply.failed(e);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        hookServers.forEach(HookServer::close);
        for (Memory memory : open.values()) {
            memory.close();
        }
        open.clear();
        models.close();
    }

    private Memory memoryAt(Optional<String> project, List<Path> roots) throws IOException {
        Places places = new Places(environment);
        Place place = project.isPresent() ? places.named(project.get(), roots) : places.among(roots);
        Memory memory = open.get(place);
        if (memory == null) {
            memory = new Memory(place, environment, clock, models);
            open.put(place, memory);
            listen(place, memory);
        }
        return memory;
    }

    private void listen(Place place, Memory memory) {
        try {
            if (answersHooks && place instanceof Place.Project project) {
                hookServers.add(HookServer.start(project, memory, this));
            }
        } catch (IOException noSocket) {
            // Hooks work alone.
        }
    }
}
