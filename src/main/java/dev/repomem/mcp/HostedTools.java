package dev.repomem.mcp;

import dev.repomem.hosting.Access;
import dev.repomem.hosting.Caller;
import dev.repomem.hosting.ServedProject;
import dev.repomem.memory.Arguments;
import dev.repomem.memory.WideSearch;
import dev.repomem.recall.Replies;
import dev.repomem.system.UserError;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Offers the served projects as tools, to any number of callers at once. */
public final class HostedTools {
    private static final String MORE = "\nMore: cursor=";

    private final Access access;
    private final Map<String, Tool> tools = new LinkedHashMap<>();
    private final List<ToolDefinition> definitions;

    /** The access stays the caller's to close. */
    public HostedTools(Access access, MemoryTools.Offer offer) {
        this.access = access;
        offer.tools().forEach(tool -> tools.put(tool.definition().name(), tool));
        this.definitions = tools.values().stream()
                .map(tool -> HostedDefinitions.of(tool.definition()))
                .toList();
    }

    /** Returns the tools as one caller may use them. Making it costs nothing, and it ignores a client's roots. */
    public Toolbox forCaller(Caller caller) {
        return new Toolbox() {
            @Override
            public String instructions() {
                return "The team's memory, kept in its git repositories. Check it before work: memory_read_lite lists it,"
                        + " memory_get opens an [→ id] line, memory_search finds more. Save conventions, corrections,"
                        + " gotchas and hard-won fixes with memory_write, unasked. " + access.describeProjects(caller);
            }

            @Override
            public List<ToolDefinition> definitions() {
                return definitions;
            }

            @Override
            public ToolReply call(String name, Map<String, @Nullable Object> arguments, Supplier<List<Path>> roots) {
                try {
                    return new ToolReply(
                            run(caller, Objects.requireNonNull(tools.get(name)), new Arguments(arguments)), false);
                } catch (UserError e) {
                    return ToolReply.failed(e);
                }
            }
        };
    }

    private String run(Caller caller, Tool tool, Arguments arguments) {
        String name = tool.definition().name();
        Optional<String> project = arguments.word("project");
        boolean every = project.filter(WideSearch.EVERY_PROJECT::equals).isPresent();
        if (name.equals("memory_list_projects") || (name.equals("memory_search") && every)) {
            project.filter(given -> !every).ifPresent(given -> access.require(caller, given));
            return withNotes(access.across(caller, lobby -> tool.action().run(lobby, arguments)));
        }
        return withNotes(access.in(
                caller,
                project,
                reachOf(tool.definition()),
                memory -> tool.action().run(memory, arguments.without(MemoryTools.NOT_FOR_THE_USE_CASE))));
    }

    private static Access.Reach reachOf(ToolDefinition tool) {
        if (tool.effect() == ToolDefinition.Effect.READS) {
            return Access.Reach.NOTHING;
        }
        return tool.name().equals("memory_store_session") ? Access.Reach.JOURNAL : Access.Reach.PROJECT;
    }

    /** A cursor stays the last line. Only a full page of a read lacks the room for notes. */
    private static String withNotes(ServedProject.Done<String> done) {
        String reply = done.value();
        String lines = done.notes().stream().map(note -> "\n" + note).collect(Collectors.joining());
        int lastLine = reply.lastIndexOf('\n');
        int at = reply.startsWith(MORE, lastLine) ? lastLine : reply.length();
        return reply.length() + lines.length() > Replies.LONGEST
                ? reply
                : reply.substring(0, at) + lines + reply.substring(at);
    }
}
