package dev.repomem.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.recall.Moment;
import dev.repomem.system.Causes;
import dev.repomem.system.Environment;
import dev.repomem.system.Plural;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A host's transcript, as the events that its hooks would have reported. The formats are the hosts' own and change
 * without notice, so a row of an unknown kind is passed over. Of a long one only both ends are read.
 */
record TranscriptFile(String path, Environment there) implements Moment.Transcript {
    private static final int HEAD_BYTES = 256 << 10;
    private static final int TAIL_BYTES = 1_792 << 10;

    @Override
    public Moment.Past read() {
        TranscriptRows rows = new TranscriptRows(there);
        try {
            Path file = there.resolve(path);
            if (path.isEmpty() || !Files.exists(file)) {
                // A host writes none for a session in which nothing was said.
                return new Moment.Past(List.of(), "");
            }
            if (!Files.isRegularFile(file)) {
                throw new IOException("not a plain file");
            }
            int damaged = path.endsWith(".json") ? readDocument(file, rows) : readLines(endsOf(file), rows);
            return new Moment.Past(
                    rows.events(),
                    damaged == 0 ? "" : "Skipped " + Plural.of(damaged, "damaged row") + " of the transcript " + path);
        } catch (IOException | UserError e) {
            String cause = e instanceof InputReader.Malformed
                    ? "not valid JSON"
                    : e instanceof IOException failure ? Causes.of(failure) : "not a valid path";
            return new Moment.Past(List.of(), "Skipped the transcript " + path + ": " + cause);
        }
    }

    private static int readDocument(Path file, TranscriptRows rows) throws IOException {
        if (Files.size(file) > 4L * TAIL_BYTES) {
            throw new IOException("too long to read in a hook's time");
        }
        for (Input row : Input.parse(new String(Files.readAllBytes(file), UTF_8))
                .get("messages")
                .items()) {
            rows.add(row);
        }
        return 0;
    }

    /** Returns how many lines are damaged. */
    private static int readLines(String text, TranscriptRows rows) throws IOException {
        int damaged = 0;
        for (String line : text.split("\n", -1)) {
            try {
                if (!line.isBlank()) {
                    rows.add(Input.parse(line));
                }
            } catch (InputReader.Malformed e) {
                damaged++;
            }
        }
        return damaged;
    }

    private static String endsOf(Path path) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            long length = file.length();
            if (length <= HEAD_BYTES + TAIL_BYTES) {
                return textAt(file, 0, (int) length);
            }
            String head = textAt(file, 0, HEAD_BYTES);
            String tail = textAt(file, length - TAIL_BYTES, TAIL_BYTES);
            int start = tail.indexOf('\n');
            return head.substring(0, head.lastIndexOf('\n') + 1) + (start < 0 ? "" : tail.substring(start));
        }
    }

    private static String textAt(RandomAccessFile file, long start, int length) throws IOException {
        byte[] bytes = new byte[length];
        file.seek(start);
        file.readFully(bytes);
        return new String(bytes, UTF_8);
    }
}
