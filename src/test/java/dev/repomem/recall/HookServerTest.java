package dev.repomem.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.memory.Places;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HookServerTest extends InSession {
    private static final String SEARCH = "Move product search to Elasticsearch";
    private static final Question QUESTION = Question.ofPrompt(SEARCH);

    @BeforeEach
    void addEntries() throws IOException {
        addExample();
    }

    @Test
    void aServerGivesTheAnswersThatAHookWouldFindAlone() throws IOException {
        agent.answerHooks();
        repo.entry("readme", "content: The README is generated\nfiles: [README.md]\n");

        try (Memory memory = open()) {
            for (Question question : List.of(
                    QUESTION,
                    new Question(Question.Subject.FILES, List.of("README.md")),
                    new Question(Question.Subject.ERROR, List.of("HikariPool-1 - Connection is not available")))) {
                Question.Answer alone = question.answer(memory);
                assertThat(alone.notes()).hasSize(1);
                assertThat(HookClient.askServers(question, memory)).contains(alone);
            }
        }
    }

    @Test
    void theSocketIsItsOwnersAloneAndGoesWithTheServer() throws IOException {
        agent.answerHooks();
        Path socket = socket();
        assertThat(permissions(socket)).isEqualTo("rw-------");
        assertThat(permissions(socket.getParent())).isEqualTo("rwx------");

        agent.close();

        assertThat(socket.getParent()).doesNotExist();
        assertThat(addresses()).isEmptyDirectory();
        assertWorksAlone();
    }

    @Test
    void aServerThatIsBusyIsNotWaitedForAndAnswersAgainAfterwards() throws IOException {
        Object lock = new Object();
        try (Memory memory = open()) {
            HookServer server = HookServer.start((Place.Project) memory.place(), memory, lock);
            try (server) {
                synchronized (lock) {
                    assertWorksAlone();
                }
                assertThat(askServers()).isPresent();
            }
        }
    }

    @Test
    void aServerThatHangsIsLeftAloneAndOneThatWasKilledIsClearedAway() throws IOException {
        Path socket = Files.createDirectory(sandbox.root().resolve("s")).resolve(HookServer.SOCKET_NAME);
        Files.writeString(Files.createDirectories(addresses()).resolve("other"), socket.toString());
        try (ServerSocketChannel deaf = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            deaf.bind(UnixDomainSocketAddress.of(socket));
            assertWorksAlone();
            assertThat(socket()).isEqualTo(socket);
        }

        assertWorksAlone();
        assertThat(addresses()).isEmptyDirectory();
        assertThat(socket.getParent()).doesNotExist();
    }

    @Test
    void anAddressThatNamesSomeOtherFileDoesNotHarmIt() throws IOException {
        Path readme = repo.root().resolve("README.md");
        Files.writeString(Files.createDirectories(addresses()).resolve("wrong"), readme.toString());
        Files.writeString(addresses().resolve("empty"), "");

        assertWorksAlone();
        assertThat(readme).exists();
    }

    @Test
    void aServerWithAnotherHomeDoesNotAnswer() throws IOException {
        agent.answerHooks();
        sandbox.set("REPOMEM_HOME", sandbox.root().resolve("other").toString());

        assertWorksAlone();
    }

    @Test
    void aBrokenQuestionDoesNotStopTheServer() throws IOException {
        agent.answerHooks();
        for (byte[] junk : List.of(new byte[0], new byte[] {-1, -1, -1, -1}, new byte[] {0, 0, 0, 2, 7, 7})) {
            try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket()))) {
                channel.write(ByteBuffer.wrap(junk));
            }
        }

        assertThat(askServers()).isPresent();
    }

    private void assertWorksAlone() throws IOException {
        assertThat(askServers()).isEmpty();
        session += "+";
        assertThat(prompt(SEARCH)).containsExactly("d6s0lp3x");
    }

    private Optional<Question.Answer> askServers() throws IOException {
        try (Memory memory = open()) {
            return HookClient.askServers(QUESTION, memory);
        }
    }

    private Memory open() throws IOException {
        return new Memory(new Places(repo.environment()).here(), repo.environment(), clock);
    }

    private Path addresses() {
        return repo.root().resolve(".git/repomem/cache/servers");
    }

    private Path socket() throws IOException {
        try (Stream<Path> files = Files.list(addresses())) {
            return Path.of(Files.readString(files.findFirst().orElseThrow()));
        }
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
