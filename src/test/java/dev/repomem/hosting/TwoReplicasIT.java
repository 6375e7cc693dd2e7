package dev.repomem.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.system.Subprocess;
import dev.repomem.testing.NeedsDatabase;
import dev.repomem.testing.ServerProcess;
import dev.repomem.testing.TestDatabase;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Two real servers on one database and one remote. {@code -Drepomem.rounds} and {@code -Drepomem.kills} make it longer. */
@NeedsDatabase
class TwoReplicasIT extends WithRemote {
    private static final int CLIENTS = 32;
    private static final int ROUNDS = Integer.getInteger("repomem.rounds", 2);
    private static final int KILLS = Integer.getInteger("repomem.kills", 1);
    private static final int WRITES_PER_PERSONS_PUSH = 8;
    private static final Pattern ID = Pattern.compile("^- \\[. (\\w{8})]");

    private final List<Replica> replicas = new ArrayList<>();
    private final Queue<Write> writes = new ConcurrentLinkedQueue<>();
    private final Set<String> updated = ConcurrentHashMap.newKeySet();
    private volatile boolean disturbing = true;
    private volatile boolean writing = true;

    /** An acknowledged write of a note that holds a word of its own. */
    private record Write(String word, String id, String reply) {
        boolean isPushed() {
            return !reply.contains("not pushed yet");
        }

        boolean isShownEverywhere() {
            return reply.contains("pushed to main") && !reply.contains("other replicas");
        }
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void everyAcknowledgedWriteReachesTheRemoteOnceAndIsFoundThroughEither() throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (TestDatabase database = new TestDatabase()) {
            try {
                startReplicas(database);
                Future<Integer> pushes = threads.submit(this::pushAsAPerson);
                List<Future<?>> clients = new ArrayList<>();
                for (int client = 0; client < CLIENTS; client++) {
                    int number = client;
                    clients.add(threads.submit(() -> work(number)));
                }
                disturb(clients);
                for (Future<?> client : clients) {
                    client.get();
                }
                writing = false;
                check(pushes.get());
            } finally {
                threads.shutdownNow();
                replicas.forEach(Replica::close);
            }
        }
    }

    private void startReplicas(TestDatabase database) throws IOException, InterruptedException {
        sandbox.set("REPOMEM_DATABASE_URL", database.url());
        Subprocess.Result token = Subprocess.run(
                sandbox.environment(sandbox.root()),
                List.of(
                        ServerProcess.LAUNCHER.toString(),
                        "token",
                        "create",
                        "Ada",
                        "--email=ada@example.test",
                        "--project=shop",
                        "--write"),
                Duration.ofMinutes(2));
        assertThat(token.exitCode()).as(token.errors()).isZero();
        // No scheduled fetch comes in time, so what a replica learns of the other it learns from the database.
        Path list = Files.writeString(
                sandbox.root().resolve("projects.yaml"), "fetch_seconds: 3600\nprojects: [shop.git]\n");
        for (String name : List.of("one", "two")) {
            sandbox.set("REPOMEM_HOME", sandbox.root().resolve(name).toString());
            Replica replica = new Replica(sandbox.environment(sandbox.root()), list, token.text());
            replicas.add(replica);
            replica.start();
        }
    }

    /** Spreads the kills, and then the database's restart, over the writes. */
    private void disturb(List<Future<?>> clients) throws Exception {
        for (int event = 0; event <= KILLS; event++) {
            int due = writes.size() + CLIENTS * ROUNDS / (KILLS + 2);
            while (writes.size() < due) {
                for (Future<?> client : clients) {
                    if (client.isDone()) {
                        client.get();
                    }
                }
                Thread.sleep(20);
            }
            if (event < KILLS) {
                replicas.get(event % 2).kill(event % 3 != 2);
                replicas.get(event % 2).start();
            } else {
                TestDatabase.restartServer();
            }
        }
        disturbing = false;
    }

    /** Writes at one replica, then reads and sometimes updates at the other, until a round after the last disturbance. */
    private Void work(int client) throws InterruptedException {
        boolean calm = false;
        for (int round = 0; round < ROUNDS || !calm; round++) {
            calm = !disturbing;
            int side = client + round;
            String word = "zq" + client + "x" + round + "w";
            Write write = write(side, word);
            if (write.isShownEverywhere()) {
                assertThat(call(side + 1, "memory_get", Map.of("id", write.id())))
                        .contains(word);
                assertFound(side + 1, write);
                if (side % 4 == 0) {
                    call(side + 1, "memory_update", Map.of("id", write.id(), "why", "Because of " + word));
                    updated.add(word);
                }
            } else {
                call(side, "memory_search", Map.of("query", word));
            }
        }
        return null;
    }

    private Write write(int side, String word) throws InterruptedException {
        String reply = call(side, "memory_write", noteOn(word));
        Matcher pointer = ID.matcher(reply);
        assertThat(pointer.find()).as(reply).isTrue();
        Write write = new Write(word, pointer.group(1), reply);
        writes.add(write);
        return write;
    }

    private static Map<String, ?> noteOn(String word) {
        return Map.of("content", "The widget " + word + " needs a restart");
    }

    private void assertFound(int side, Write write) throws InterruptedException {
        assertThat(call(side, "memory_search", Map.of("query", write.word()))).contains(write.id());
    }

    /** Repeats a call that gets no answer at the other replica, as behind a load balancer. */
    private String call(int side, String tool, Map<String, ?> arguments) throws InterruptedException {
        for (int attempt = side; ; attempt++) {
            Optional<String> reply = replicas.get(attempt % 2).attempt(tool, arguments);
            if (reply.isPresent()) {
                return reply.get();
            }
            Thread.sleep(100);
        }
    }

    /** Keeps pace with the writes rather than the clock, so that a slow machine runs the same races. */
    private int pushAsAPerson() throws IOException, InterruptedException {
        int pushes = 0;
        while (writing) {
            if (pushes * WRITES_PER_PERSONS_PUSH > writes.size()) {
                Thread.sleep(20);
                continue;
            }
            String id = "person" + pushes++;
            person.commit(".memory/entries/" + id + ".yaml", "content: Written by hand as " + id + "\n", "Add " + id);
            do {
                person.git("pull", "--rebase");
            } while (!person.tryGit("push").succeeded());
        }
        return pushes;
    }

    private void check(int personsPushes) throws IOException, InterruptedException {
        while (!isAllPushed()) {
            Thread.sleep(200);
        }
        // A replica announces a push just after making it. One more write waits for that.
        for (int side = 0; side < 2; side++) {
            Write last;
            do {
                last = write(side, "last" + writes.size() + "w");
            } while (!last.isShownEverywhere());
            assertFound(side + 1, last);
        }
        List<String> changes = remote.git("log", "--format=", "--name-status", "--no-renames", "main")
                .lines()
                .toList();
        String contents = remote.git("grep", "-h", "", "main", "--", ".memory");
        int twice = 0;
        for (Write write : writes) {
            List<String> ofWord =
                    changes.stream().filter(line -> line.contains(write.word())).toList();
            List<String> ofId = ofWord.stream()
                    .filter(line -> line.endsWith(write.id() + ".yaml"))
                    .toList();
            boolean wasUpdated = updated.contains(write.word());
            assertThat(ofId.stream().map(line -> line.substring(0, 1)))
                    .as("the commits of %s", write)
                    .isEqualTo(wasUpdated ? List.of("M", "A") : List.of("A"));
            assertThat(contents.contains("Because of " + write.word())).isEqualTo(wasUpdated);
            assertThat(ofWord.size() - ofId.size())
                    .as("the copies under other ids of %s", write)
                    .isLessThanOrEqualTo(mayHaveATwin(write) ? 1 : 0);
            twice += ofWord.size() - ofId.size();
            assertFound(0, write);
            assertFound(1, write);
        }
        assertThat(changes)
                .filteredOn(line -> line.contains("/person"))
                .hasSize(personsPushes)
                .allMatch(line -> line.startsWith("A"));
        assertThat(remote.git("log", "--merges", "main")).isEmpty();
        remote.git("fsck", "--strict");
        System.out.printf(
                "%d writes (%d read at once at the other replica, %d not pushed at first, %d repeated after being cut off,"
                        + " %d there twice), %d updates, %d pushes by a person%n",
                writes.size(),
                writes.stream().filter(Write::isShownEverywhere).count(),
                writes.stream().filter(write -> !write.isPushed()).count(),
                writes.stream().filter(this::wasCutOff).count(),
                twice,
                updated.size(),
                personsPushes);
    }

    /**
     * The attempt that was cut off can reach the remote first while its repetition waits under an id that a reply has
     * named. Or its own replica has had to promise all that it holds, to a call that added nothing.
     */
    private boolean mayHaveATwin(Write write) {
        return wasCutOff(write)
                && (!write.isPushed()
                        || writes.stream().anyMatch(other -> other.reply().contains("earlier changes")));
    }

    private boolean wasCutOff(Write write) {
        return replicas.stream().anyMatch(replica -> replica.cutOff(noteOn(write.word())));
    }

    private boolean isAllPushed() throws IOException {
        for (String name : List.of("one", "two")) {
            String head = new TestRepo(sandbox, sandbox.root().resolve(name + "/clones/shop")).git("rev-parse", "HEAD");
            if (!remote.tryGit("merge-base", "--is-ancestor", head, "main").succeeded()) {
                return false;
            }
        }
        return true;
    }
}
