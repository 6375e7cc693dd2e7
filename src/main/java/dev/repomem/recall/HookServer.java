package dev.repomem.recall;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.Wire;
import java.io.Closeable;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Answers the hooks of one project from a server's open memory. It only reads, and tells nothing that is not masked.
 *
 * <p>A socket's path holds about 100 bytes, so it lies in an owner-only temporary folder, and a file in the git
 * directory says where.
 */
public final class HookServer implements Closeable {
    static final String SOCKET_NAME = "hooks.sock";
    private static final int QUESTION_MILLIS = 1_000;

    private final ServerSocketChannel channel;
    private final Path socket;
    private final Path address;
    private final Thread onSignal = new Thread(this::stop, "repomem-hooks-stop");

    private HookServer(ServerSocketChannel channel, Path socket, Path address) {
        this.channel = channel;
        this.socket = socket;
        this.address = address;
    }

    /**
     * Answers on a thread of its own until it is closed.
     *
     * @param lock is held while the memory is in use, here and by the caller
     * @throws IOException if this system or file system has no place for the socket; hooks then work alone
     */
    public static HookServer start(Place.Project project, Memory memory, Object lock) throws IOException {
        String name = "repomem-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
        Path socket =
                Path.of(System.getProperty("java.io.tmpdir"), name, SOCKET_NAME).toAbsolutePath();
        if (!socket.getFileSystem().supportedFileAttributeViews().contains("unix")) {
            throw new IOException("This system cannot keep a socket to its owner");
        }
        // This fails if the name is taken, so the folder is ours.
        Files.createDirectory(
                DurableFiles.folderOf(socket),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        HookServer server = new HookServer(
                ServerSocketChannel.open(StandardProtocolFamily.UNIX),
                socket,
                Line.addressesOf(project).resolve(name));
        try {
            Runtime.getRuntime().addShutdownHook(server.onSignal);
            server.channel.bind(UnixDomainSocketAddress.of(socket));
            Files.setPosixFilePermissions(socket, PosixFilePermissions.fromString("rw-------"));
            DurableFiles.writeCache(server.address, socket.toString().getBytes(UTF_8));
        } catch (IOException | IllegalStateException e) {
            server.close();
            throw new IOException("Cannot listen at " + socket, e);
        }
        Thread thread = new Thread(() -> server.serve(memory, lock), "repomem-hooks");
        thread.setDaemon(true);
        thread.start();
        return server;
    }

    @Override
    public void close() {
        stop();
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException alreadyRunning) {
            // The JVM is ending.
        }
    }

    private void stop() {
        try {
            channel.close();
            Files.deleteIfExists(address);
            Files.deleteIfExists(socket);
            Files.deleteIfExists(DurableFiles.folderOf(socket));
        } catch (IOException e) {
            // The next hook finds nobody listening, and clears it away.
        }
    }

    private void serve(Memory memory, Object lock) {
        try {
            while (true) {
                answerOrHangUp(channel.accept(), memory, lock);
            }
        } catch (IOException closedOrBroken) {
            // Hooks work alone from now on.
        } finally {
            stop();
        }
    }

    private void answerOrHangUp(SocketChannel hook, Memory memory, Object lock) {
        try (hook;
                Line line = new Line(hook)) {
            Wire.Reader request = line.receive(QUESTION_MILLIS);
            Question.Answer answer;
            synchronized (lock) {
                if (!channel.isOpen()
                        || !request.text().equals(Line.PROTOCOL)
                        || !request.text().equals(Line.terms(memory))) {
                    return;
                }
                line.send(new Wire.Writer().text(Line.PROTOCOL));
                answer = new Question(Question.Subject.valueOf(request.text()), request.texts()).answer(memory);
            }
            Wire.Writer reply = new Wire.Writer().number(answer.notes().size());
            answer.notes().forEach(note -> note.writeTo(reply));
            line.send(reply.number(answer.more()));
        } catch (IOException | RuntimeException e) {
            // The hook then does the work itself, and reports the failure if it meets it too.
        }
    }
}
