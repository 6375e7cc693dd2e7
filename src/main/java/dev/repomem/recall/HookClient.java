package dev.repomem.recall;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.Wire;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Puts a hook's question to a running server, which has the index and the model at hand; or else answers it here. */
final class HookClient {
    /** A server that is busy with a call, or suspended with its host, is not waited for. */
    private static final int ACCEPT_MILLIS = 400;

    /** Its first answer includes loading the model. */
    private static final int ANSWER_MILLIS = 6_000;

    private static final int MOST_WAITED_FOR = 2;

    private HookClient() {}

    static Question.Answer ask(Question question, Memory memory) throws IOException {
        Optional<Question.Answer> answer = askServers(question, memory);
        if (answer.isPresent()) {
            return answer.get();
        }
        if (question.subject() == Question.Subject.PROMPT) {
            memory.loadModelAhead();
        }
        return question.answer(memory, memory.libraryWithoutSessions());
    }

    /** Returns the answer of the first server that gives one in time. */
    static Optional<Question.Answer> askServers(Question question, Memory memory) {
        File[] addresses = memory.place() instanceof Place.Project project
                ? Line.addressesOf(project).toFile().listFiles()
                : null;
        long patience = System.nanoTime() + MOST_WAITED_FOR * ACCEPT_MILLIS * 1_000_000L;
        for (File address : addresses == null ? new File[0] : addresses) {
            try {
                if (!DurableFiles.isDraft(address.getName()) && System.nanoTime() - patience < 0) {
                    return Optional.of(ask(address.toPath(), question, memory));
                }
            } catch (IOException | UnsupportedOperationException | IllegalArgumentException cannotAnswer) {
                // Another server may, and so can this process.
            }
        }
        return Optional.empty();
    }

    private static Question.Answer ask(Path address, Question question, Memory memory) throws IOException {
        Path socket = Path.of(Files.readString(address));
        try (SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX);
                Line line = new Line(channel)) {
            connect(channel, socket, address);
            line.send(new Wire.Writer()
                    .text(Line.PROTOCOL)
                    .text(Line.terms(memory))
                    .text(question.subject().name())
                    .texts(question.texts()));
            line.receive(ACCEPT_MILLIS);
            Wire.Reader reply = line.receive(ANSWER_MILLIS);
            List<Note> notes = new ArrayList<>();
            for (long left = reply.number(); left > 0; left--) {
                notes.add(Note.readFrom(reply));
            }
            return new Question.Answer(notes, (int) reply.number());
        }
    }

    /** Clears away what a killed server left. Its folder's name is then free for anyone, so the owner is checked. */
    private static void connect(SocketChannel channel, Path socket, Path address) throws IOException {
        try {
            Object owner = Files.getAttribute(DurableFiles.folderOf(socket), "unix:uid", NOFOLLOW_LINKS);
            if (!socket.endsWith(HookServer.SOCKET_NAME) || !owner.equals(Files.getAttribute(address, "unix:uid"))) {
                throw new NoSuchFileException(socket.toString());
            }
            if (!channel.connect(UnixDomainSocketAddress.of(socket))) {
                throw new IOException("The server is not taking connections");
            }
        } catch (NoSuchFileException gone) {
            Files.deleteIfExists(address);
            throw gone;
        } catch (ConnectException dead) {
            Files.deleteIfExists(address);
            Files.deleteIfExists(socket);
            Files.deleteIfExists(DurableFiles.folderOf(socket));
            throw dead;
        }
    }
}
