package dev.repomem.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.store.Card;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.FileStamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The file behind {@link Uses}: a line of seconds and an id for each use. Processes append to it without a lock, so a
 * use that races with a compaction may be lost, which costs an entry no more than a place in a list.
 */
final class UseLog {
    /** The session hook reads the whole file. */
    private static final int COMPACT_AT_BYTES = 32 * 1024;

    private static final int IDS_KEPT = 600;
    private static final int LONGEST_ID = 200;
    private static final long LATEST_SECOND = 1L << 35;

    private final Path file;
    private long stamp;
    private Uses uses = Uses.NONE;

    UseLog(Path file) {
        this.file = file;
    }

    synchronized Uses current() {
        long now = FileStamp.of(file);
        if (!FileStamp.matches(stamp, now)) {
            stamp = now;
            uses = file.toFile().exists() ? new Uses(read()) : Uses.NONE;
        }
        return uses;
    }

    synchronized void add(Card card, Instant time) {
        if (card.id().length() > LONGEST_ID || card.id().indexOf('\n') >= 0) {
            return;
        }
        try {
            DurableFiles.createPrivateFolder(DurableFiles.folderOf(file));
            Files.write(
                    file,
                    line(card.id(), time.getEpochSecond()).getBytes(UTF_8),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
            if (Files.size(file) > COMPACT_AT_BYTES) {
                compact();
            }
        } catch (IOException readOnlyOrFull) {
            // Reading an entry matters more than counting that.
        }
    }

    private void compact() throws IOException {
        String strongest = read().entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(IDS_KEPT)
                .map(use -> line(use.getKey(), use.getValue()))
                .collect(Collectors.joining());
        DurableFiles.writeCache(file, strongest.getBytes(UTF_8));
    }

    private Map<String, Long> read() {
        Map<String, Long> secondsById = new HashMap<>();
        try {
            for (String line : new String(Files.readAllBytes(file), UTF_8).split("\n", -1)) {
                take(line, secondsById);
            }
        } catch (IOException unreadable) {
            // Entries are then ordered by age alone.
        }
        return secondsById;
    }

    private static void take(String line, Map<String, Long> secondsById) {
        int space = line.indexOf(' ');
        try {
            long seconds = space < 0 ? -1 : Long.parseLong(line, 0, space, 10);
            if (seconds >= 0 && seconds < LATEST_SECOND) {
                String id = line.substring(space + 1);
                Long earlier = secondsById.get(id);
                secondsById.put(id, earlier == null ? seconds : Uses.sum(earlier, seconds));
            }
        } catch (NumberFormatException cutShort) {
            // A full disk can leave half a line.
        }
    }

    private static String line(String id, long seconds) {
        return seconds + " " + id + "\n";
    }
}
