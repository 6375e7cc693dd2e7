package dev.repomem.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.DurableFiles;
import dev.repomem.system.Fnv;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The files of the running sessions' trails, and of the links from recorded sessions to their records. */
final class Trails {
    private static final int MOST_BYTES = 4 << 20;

    /** A session this quiet may have been killed. If it goes on after all, its record is added to. */
    private static final Duration QUIET = Duration.ofHours(1);

    private static final Duration LINKS_KEPT = Duration.ofDays(30);

    private final Path open;
    private final Path links;
    private final Path lastDay;

    Trails(Path folder) {
        open = folder.resolve("trails");
        links = folder.resolve("recorded");
        lastDay = folder.resolve("cache").resolve("journal-tidied");
    }

    static String nameOf(String session) {
        return Fnv.hex(session);
    }

    String read(String name) throws IOException {
        return textOf(open.resolve(name));
    }

    /** A trail at its limit still takes the short lines that end it. */
    void append(String name, String lines) throws IOException {
        File file = open.resolve(name).toFile();
        if (!lines.isEmpty() && file.length() + (lines.length() < 100 ? 0 : MOST_BYTES / 2) < MOST_BYTES) {
            DurableFiles.createPrivateFolder(open);
            try (OutputStream out = new FileOutputStream(file, true)) {
                // The first line break closes whatever a killed hook left unfinished.
                out.write(("\n" + lines).getBytes(UTF_8));
            }
        }
    }

    /** Replaces the text that a record now holds, and keeps what hooks have added since it was read. */
    void replace(String name, String recorded, String rest) throws IOException {
        String now = read(name);
        String left = rest + (now.startsWith(recorded) ? now.substring(recorded.length()) : "");
        if (left.isEmpty()) {
            Files.deleteIfExists(open.resolve(name));
        } else {
            DurableFiles.writeCache(open.resolve(name), left.getBytes(UTF_8));
        }
    }

    /** Returns the id of the session's record, or the empty string. */
    String recordOf(String name) throws IOException {
        return textOf(links.resolve(name)).strip();
    }

    void link(String name, String id) throws IOException {
        DurableFiles.writeCache(links.resolve(name), id.getBytes(UTF_8));
    }

    /** Returns the sessions whose end was not recorded: its hook was killed, or never ran. */
    List<String> abandoned() throws IOException {
        List<String> names = new ArrayList<>();
        for (File file : filesIn(open)) {
            if (!DurableFiles.isDraft(file.getName())
                    && file.isFile()
                    && (isOlder(file, QUIET) || new Trail(read(file.getName())).hasEnded())) {
                names.add(file.getName());
            }
        }
        return names;
    }

    void forget(String name) throws IOException {
        Files.deleteIfExists(open.resolve(name));
    }

    /** Tells whether this is the first time that it is asked about a day. */
    boolean isFirstOn(long day) throws IOException {
        boolean first = !textOf(lastDay).equals(Long.toString(day));
        if (first) {
            DurableFiles.writeCache(lastDay, Long.toString(day).getBytes(UTF_8));
        }
        return first;
    }

    void pruneLinks() {
        for (File link : filesIn(links)) {
            if (isOlder(link, LINKS_KEPT)) {
                link.delete();
            }
        }
    }

    /** Goes by the file system's clock. */
    private static boolean isOlder(File file, Duration age) {
        return file.lastModified() < System.currentTimeMillis() - age.toMillis();
    }

    private static List<File> filesIn(Path folder) {
        File[] files = folder.toFile().listFiles();
        return files == null ? List.of() : Arrays.asList(files);
    }

    private static String textOf(Path file) throws IOException {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return new String(in.readNBytes(MOST_BYTES), UTF_8);
        } catch (IOException e) {
            if (file.toFile().exists()) {
                throw e;
            }
            return "";
        }
    }
}
