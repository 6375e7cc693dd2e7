package dev.repomem.testing;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Gives the database server to one test process at a time, since some tests crash it. Holds can be nested. */
final class ServerTurn {
    private final Path lockFile;
    private FileChannel channel;
    private int holds;

    ServerTurn(Path lockFile) {
        this.lockFile = lockFile;
    }

    synchronized void take() {
        try {
            if (holds == 0) {
                channel = FileChannel.open(lockFile, CREATE, WRITE);
                channel.lock();
            }
            holds++;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    synchronized void release() {
        try {
            if (--holds == 0) {
                channel.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
