package dev.repomem.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.database.Database;
import dev.repomem.git.WorkTree;
import dev.repomem.mcp.HostedTools;
import dev.repomem.mcp.MemoryTools;
import dev.repomem.mcp.ToolReply;
import dev.repomem.mcp.Toolbox;
import dev.repomem.system.Digest;
import dev.repomem.testing.Agent;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** The tools of one server over some checkouts, called in process. No reply may name the machine or its commands. */
final class ServedTools implements AutoCloseable {
    final List<String> log = new CopyOnWriteArrayList<>();

    private final Access access;
    private final HostedTools tools;
    private final Sandbox sandbox;

    ServedTools(Clock clock, Optional<Database> database, TestRepo... repos) throws IOException {
        Map<String, ServedProject> projects = new LinkedHashMap<>();
        for (TestRepo repo : repos) {
            ServedProjects one =
                    ServedProjects.checkout(WorkTree.find(repo.root()).orElseThrow(), repo.environment());
            projects.put(one.names().get(0), one.find(one.names().get(0)).orElseThrow());
        }
        ServedProjects all = new ServedProjects() {
            @Override
            public List<String> names() {
                return List.copyOf(projects.keySet());
            }

            @Override
            public Optional<ServedProject> find(String name) {
                return Optional.ofNullable(projects.get(name));
            }

            @Override
            public boolean isReady() {
                return true;
            }

            @Override
            public void close() {}
        };
        sandbox = repos[0].sandbox();
        access = new Access(
                all,
                repos[0].environment(),
                clock,
                database,
                (project, event, detail) -> log.add(project + " " + event.word() + ": " + detail));
        tools = new HostedTools(access, MemoryTools.Offer.ALL);
    }

    /** Returns a person's token; the same name gives the same one. */
    Token token(String name, List<String> projects, Caller.Right... rights) {
        String email = name.toLowerCase(Locale.ROOT) + "@example.test";
        return new Token(tools.forCaller(new Caller(Digest.of(name), name, email, projects, Set.of(rights))));
    }

    Token writer(String name, String... projects) {
        return token(name, List.of(projects), Caller.Right.WRITE);
    }

    @Override
    public void close() throws IOException {
        access.close();
    }

    /** Arguments are given as names and values in turn. */
    final class Token {
        final Toolbox toolbox;

        private Token(Toolbox toolbox) {
            this.toolbox = toolbox;
        }

        String call(String tool, Object... arguments) {
            ToolReply reply = reply("memory_" + tool, named(arguments));
            assertThat(reply.isError()).as(reply.text()).isFalse();
            return reply.text();
        }

        String failure(String tool, Object... arguments) {
            ToolReply reply = reply("memory_" + tool, named(arguments));
            assertThat(reply.isError()).as(reply.text()).isTrue();
            return reply.text();
        }

        /** Returns the id in a reply's first pointer. */
        String id(String tool, Object... arguments) {
            return Agent.ids(call(tool, arguments)).get(0);
        }

        List<String> search(Object... arguments) {
            return Agent.ids(call("search", arguments));
        }

        ToolReply reply(String tool, Map<String, Object> arguments) {
            // A client's roots are paths, so they must not choose a project.
            ToolReply reply =
                    toolbox.call(tool, arguments, () -> List.of(sandbox.root().resolve("bank")));
            if (!arguments.toString().contains(sandbox.root().toString())) {
                assertThat(reply.text()).doesNotContain(sandbox.root().toString());
            }
            assertThat(reply.text())
                    .doesNotContain("`repomem", "`git ", "scope=\"local\"", "scope=\"global\"")
                    .hasSizeLessThanOrEqualTo(8_000);
            return reply;
        }
    }

    static Map<String, Object> named(Object... arguments) {
        Map<String, Object> named = new LinkedHashMap<>();
        for (int i = 0; i < arguments.length; i += 2) {
            named.put((String) arguments[i], arguments[i + 1]);
        }
        return named;
    }
}
