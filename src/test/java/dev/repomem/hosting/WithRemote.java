package dev.repomem.hosting;

import dev.repomem.git.WorkTree;
import dev.repomem.memory.Arguments;
import dev.repomem.memory.Change;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.memory.Projects;
import dev.repomem.store.Card;
import dev.repomem.system.Environment;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.TestRepo;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A bare repository, a person's clone of it, and servers that each have a home folder and clones of their own. */
abstract class WithRemote {
    static final String REVIEW = "memory/review";

    Sandbox sandbox;
    TestRepo remote;
    TestRepo person;
    final List<String> log = Collections.synchronizedList(new ArrayList<>());
    private final List<Server> servers = new ArrayList<>();

    @BeforeEach
    void makeRemote(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        remote = sandbox.emptyRepo("shop.git", "--bare");
        person = sandbox.repo("person");
        person.git("remote", "add", "origin", remote.root().toString());
        person.git("push", "-u", "origin", "main");
    }

    @AfterEach
    void stopServers() throws IOException {
        for (Server server : servers) {
            server.close();
        }
    }

    Server start(String name, String settings) throws IOException {
        return start(name, settings + "projects: [shop.git]\n", Replicas.NONE);
    }

    Server start(String name, String list, Replicas replicas) throws IOException {
        sandbox.set("REPOMEM_HOME", sandbox.root().resolve(name).toString());
        Path file = Files.writeString(sandbox.root().resolve(name + ".yaml"), list);
        Server server = new Server(new Clones(
                ProjectList.read(file),
                sandbox.environment(sandbox.root()),
                Clock.systemUTC(),
                replicas,
                (project, event, detail) -> log.add(event.word() + " " + detail),
                ClonedProject.Patience.USUAL));
        servers.add(server);
        return server;
    }

    /** Starts a server, and waits until it has its clone. */
    Server serve(String settings) throws IOException {
        Server server = start("server", settings);
        server.ids();
        return server;
    }

    void personPushes(String id, String yaml) throws IOException {
        person.git("pull", "--ff-only");
        person.commit(".memory/entries/" + id + ".yaml", yaml, "Edit " + id);
        person.git("push");
    }

    List<String> subjects(String branch) throws IOException {
        return remote.git("log", "--format=%s", branch).lines().toList();
    }

    String filesOn(String branch) throws IOException {
        return remote.git("ls-tree", "-r", "--name-only", branch);
    }

    /** Runs a step while the remote's folder is not where the servers look for it. */
    <T> T whileDown(Callable<T> step) throws Exception {
        Path away = Files.move(remote.root(), sandbox.root().resolve("away"));
        try {
            return step.call();
        } finally {
            Files.move(away, remote.root());
        }
    }

    record Server(Clones projects) implements Closeable {
        ClonedProject project() {
            return (ClonedProject) projects.find(projects.names().get(0)).orElseThrow();
        }

        Path folder() {
            return project().environment().workingDirectory();
        }

        /** Returns the entry's id as the value. */
        ServedProject.Done<String> write(String content) throws IOException {
            return change(memory -> memory.write(arguments("content", content)));
        }

        /** Commits a write, and then fails as a call does that is cut off. */
        void writeAndFail(String content) throws IOException {
            change(memory -> {
                memory.write(arguments("content", content));
                throw new IOException("cut off");
            });
        }

        ServedProject.Done<String> update(String id, String field, String value) throws IOException {
            return change(memory -> memory.update(arguments("id", id, field, value)));
        }

        ServedProject.Done<String> delete(String id) throws IOException {
            return change(memory -> memory.delete(arguments("id", id)));
        }

        List<String> ids() throws IOException {
            return project()
                    .read(tree -> in(
                            tree,
                            memory -> memory.library().cards().stream()
                                    .map(Card::id)
                                    .toList()))
                    .value();
        }

        /** Returns after an exchange with the remote that began after this call. */
        void fetch() {
            project().fetch();
        }

        @Override
        public void close() throws IOException {
            projects.close();
        }

        private ServedProject.Done<String> change(Projects.Visit<Change> step) throws IOException {
            return project().write(tree -> in(tree, step).pointer().id());
        }

        private <T> T in(WorkTree tree, Projects.Visit<T> step) throws IOException {
            Map<String, String> variables =
                    new HashMap<>(project().environment().variables());
            variables.put("GIT_AUTHOR_NAME", "Zoë Caller");
            try (Memory memory =
                    new Memory(new Place.Project(tree), new Environment(tree.root(), variables), Clock.systemUTC())) {
                return step.read(memory);
            }
        }

        private static Arguments arguments(String... pairs) {
            Map<String, Object> values = new HashMap<>();
            for (int i = 0; i < pairs.length; i += 2) {
                values.put(pairs[i], pairs[i + 1]);
            }
            return new Arguments(values);
        }
    }
}
