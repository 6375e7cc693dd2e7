package dev.repomem.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.mcp.MemoryTools;
import dev.repomem.mcp.ToolReply;
import dev.repomem.system.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Calls the tools of one running server, in process. Arguments are given as names and values in turn. */
public final class Agent implements AutoCloseable {
    private static final Pattern POINTER = Pattern.compile("^- \\[[→=] ([^\\]]+)\\]", Pattern.MULTILINE);
    private static final Pattern CURSOR = Pattern.compile("\nMore: cursor=(\\S+)$");

    private final MemoryTools tools;
    private final List<Path> roots;

    public Agent(TestRepo repo) {
        this(repo.environment(), new TestClock());
    }

    public Agent(Environment environment, Clock clock, Path... roots) {
        this.tools = new MemoryTools(environment, clock, MemoryTools.Roots.FOLLOWED, MemoryTools.Offer.ALL);
        this.roots = List.of(roots);
    }

    /** Returns the ids of the pointer lines in a text. */
    public static List<String> ids(String text) {
        return POINTER.matcher(text).results().map(match -> match.group(1)).toList();
    }

    /** Opens the socket on which a server answers hooks. */
    public void answerHooks() {
        tools.answerHooks();
    }

    /** Returns the reply of a call that must succeed. */
    public String call(String tool, Object... arguments) {
        ToolReply reply = reply(tool, arguments);
        assertThat(reply.isError()).as(reply.text()).isFalse();
        return reply.text();
    }

    /** Returns the reply of a call that must fail. */
    public String failure(String tool, Object... arguments) {
        ToolReply reply = reply(tool, arguments);
        assertThat(reply.isError()).as(reply.text()).isTrue();
        assertThat(reply.text()).doesNotContain("has a bug");
        return reply.text();
    }

    /** Writes an entry, and returns the reply. */
    public String save(String content, Object... more) {
        return call("write", joined(more, "content", content));
    }

    /** Writes an entry, and returns its id. */
    public String write(String content, Object... more) {
        return ids(save(content, more)).get(0);
    }

    public String update(String id, Object... fields) {
        return call("update", joined(fields, "id", id));
    }

    public String get(String id) {
        return call("get", "id", id);
    }

    public List<String> search(String query, Object... filters) {
        return ids(call("search", joined(filters, "query", query)));
    }

    public List<String> lite() {
        return ids(String.join("\n", pages("read_lite")));
    }

    /** Follows a reply's cursors, and returns the pages without them. */
    public List<String> pages(String tool, Object... arguments) {
        List<String> pages = new ArrayList<>();
        String page = call(tool, arguments);
        for (Matcher more = CURSOR.matcher(page); more.find(); more = CURSOR.matcher(page)) {
            pages.add(page.substring(0, more.start()));
            page = call(tool, joined(arguments, "cursor", more.group(1)));
        }
        pages.add(page);
        return pages;
    }

    @Override
    public void close() throws IOException {
        tools.close();
    }

    private ToolReply reply(String tool, Object... arguments) {
        Map<String, Object> named = new LinkedHashMap<>();
        for (int i = 0; i < arguments.length; i += 2) {
            named.put((String) arguments[i], arguments[i + 1]);
        }
        ToolReply reply = tools.call("memory_" + tool, named, () -> roots);
        assertThat(reply.text().length()).isLessThanOrEqualTo(8_000);
        return reply;
    }

    private static Object[] joined(Object[] some, Object... more) {
        return Stream.concat(Arrays.stream(some), Arrays.stream(more)).toArray();
    }
}
