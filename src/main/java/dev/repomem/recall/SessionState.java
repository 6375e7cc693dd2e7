package dev.repomem.recall;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.repomem.memory.Place;
import dev.repomem.store.Layout;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.Environment;
import dev.repomem.system.Fnv;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * What the hooks of one session tell each other: numbers by name, in an owner-only file. Whatever came from outside
 * goes into a name only as an {@link Fnv} hash. The file is locked from opening to closing, so do nothing slow in between.
 *
 * <p>Where no file can be written the state starts empty each time, and {@link #save} says so.
 */
final class SessionState implements AutoCloseable {
    private static final Duration KEPT = Duration.ofDays(14);
    private static final int MOST_BYTES = 1 << 20;
    private static final String FOLDER = "sessions";

    /** A file's lock belongs to the whole process, so its threads take turns first. */
    private static final ReentrantLock TURN = new ReentrantLock();

    private final TreeMap<String, Long> numbers = new TreeMap<>();
    private @Nullable RandomAccessFile file;
    private boolean changed;

    private SessionState() {}

    static SessionState open(String session, Place place, Environment environment) {
        SessionState state = new SessionState();
        TURN.lock();
        for (Path folder : foldersOf(place, environment)) {
            try {
                state.read(folder, Fnv.hex(session));
                break;
            } catch (IOException unwritable) {
                state.closeFile();
            }
        }
        return state;
    }

    /** Removes the files of sessions that ended long ago. Their age goes by the file system's clock. */
    static void prune(Place place, Environment environment) {
        long oldest = System.currentTimeMillis() - KEPT.toMillis();
        for (Path folder : foldersOf(place, environment)) {
            File[] files = folder.toFile().listFiles();
            for (File old : files == null ? new File[0] : files) {
                if (old.lastModified() < oldest) {
                    old.delete();
                }
            }
        }
    }

    /** Returns a name's number, which is 0 until it is set. */
    long get(String name) {
        return numbers.getOrDefault(name, 0L);
    }

    boolean has(String name) {
        return get(name) != 0;
    }

    /** Sets a number, and tells whether it was another before. */
    boolean set(String name, long number) {
        Long before = number == 0 ? numbers.remove(name) : numbers.put(name, number);
        boolean differs = number != (before == null ? 0 : before);
        changed |= differs;
        return differs;
    }

    /** Marks a name, and tells whether this is the first time. */
    boolean mark(String name) {
        return set(name, 1);
    }

    void clear(String prefix) {
        Map<String, Long> named = numbers.subMap(prefix, prefix + Character.MAX_VALUE);
        changed |= !named.isEmpty();
        named.clear();
    }

    /** Tells whether the next hook will see the state as it is now. */
    boolean save() {
        if (file == null || !changed) {
            return file != null;
        }
        StringBuilder text = new StringBuilder();
        for (Map.Entry<String, Long> number : numbers.entrySet()) {
            text.append(number.getKey()).append(' ').append(number.getValue()).append('\n');
        }
        try {
            file.seek(0);
            file.write(text.toString().getBytes(US_ASCII));
            file.setLength(text.length());
            changed = false;
        } catch (IOException full) {
            return false;
        }
        return true;
    }

    @Override
    public void close() {
        try {
            save();
            closeFile();
        } finally {
            TURN.unlock();
        }
    }

    private void read(Path folder, String name) throws IOException {
        DurableFiles.createPrivateFolder(folder);
        File path = folder.resolve(name).toFile();
        file = new RandomAccessFile(path, "rw");
        file.getChannel().lock();
        if (file.length() == 0) {
            path.setReadable(false, false);
            path.setWritable(false, false);
            path.setReadable(true);
            path.setWritable(true);
        }
        byte[] bytes = new byte[file.length() > MOST_BYTES ? 0 : (int) file.length()];
        file.readFully(bytes);
        for (String line : new String(bytes, US_ASCII).split("\n", -1)) {
            int space = line.indexOf(' ');
            try {
                if (space > 0) {
                    numbers.put(line.substring(0, space), Long.parseLong(line, space + 1, line.length(), 10));
                }
            } catch (NumberFormatException damaged) {
                // At worst something is shown twice.
            }
        }
    }

    private void closeFile() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException nothingWasPending) {
            // The lock goes with the process at the latest.
        }
        file = null;
    }

    private static List<Path> foldersOf(Place place, Environment environment) {
        List<Path> folders = new ArrayList<>();
        if (place instanceof Place.Project project) {
            folders.add(Layout.cloneFolder(project.tree()).resolve(FOLDER));
        }
        folders.add(environment.repomemHome().resolve(FOLDER));
        return folders;
    }
}
