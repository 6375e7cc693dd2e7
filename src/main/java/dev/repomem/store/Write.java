package dev.repomem.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.git.FileChange;
import dev.repomem.git.Person;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One change to one entry file, as the ledger keeps it: a few comment lines, then the file. So a person can recover an
 * entry by copying its record into {@code entries/}.
 *
 * @param base the version of the file that the change was made on
 * @param content the new file, or null to remove it
 * @param subject for its commit, without the prefix
 * @param automatic whether a later write may commit it; otherwise only {@code repomem commit} does
 * @param author of its commit, whoever's call comes to make that; none for the clone's owner
 */
@SuppressWarnings("ArrayRecordComponent") // Writes are compared by version, never as records.
record Write(
        String path,
        String base,
        byte @Nullable [] content,
        String subject,
        Instant time,
        boolean automatic,
        Optional<Person> author) {
    private static final String END_OF_HEAD = "\n# ---\n";

    /** Returns the version that the file has once this write is made. */
    String version() {
        return content == null ? EntryFile.ABSENT : EntryFile.versionOf(content);
    }

    FileChange change() {
        return new FileChange(path, content);
    }

    /** Returns one write that does the work of an earlier one and then of this. */
    Write following(Write earlier) {
        boolean stillAdds = earlier.base.equals(EntryFile.ABSENT) && content != null;
        String action = stillAdds ? subject.replaceFirst("^\\S+", "add") : subject;
        return new Write(path, earlier.base, content, action, time, automatic, author);
    }

    byte[] toBytes() {
        String head = "# repomem-ledger: 1"
                + "\n# path: " + escaped(path)
                + "\n# action: " + (content == null ? "remove" : "write")
                + "\n# base: " + base
                + "\n# subject: " + subject
                + "\n# time: " + time
                + "\n# commit: " + (automatic ? "auto" : "off")
                + author.map(person -> "\n# author: " + person.line()).orElse("")
                + END_OF_HEAD;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(head.getBytes(UTF_8));
        bytes.writeBytes(content == null ? new byte[0] : content);
        return bytes.toByteArray();
    }

    /** Reads a record, unless it is damaged or of a later format. */
    static Optional<Write> parse(byte[] bytes) {
        int end = new String(bytes, ISO_8859_1).indexOf(END_OF_HEAD);
        Map<String, String> head = new HashMap<>();
        for (String line : new String(bytes, 0, Math.max(end, 0), UTF_8).split("\n", -1)) {
            int colon = line.indexOf(": ");
            if (line.startsWith("# ") && colon > 0) {
                head.put(line.substring(2, colon), line.substring(colon + 2));
            }
        }
        String path = unescaped(head.getOrDefault("path", ""));
        if (!"1".equals(head.get("repomem-ledger")) || !path.startsWith(Layout.MEMORY_FOLDER + "/")) {
            return Optional.empty();
        }
        try {
            return Optional.of(new Write(
                    path,
                    head.getOrDefault("base", ""),
                    "remove".equals(head.get("action"))
                            ? null
                            : Arrays.copyOfRange(bytes, end + END_OF_HEAD.length(), bytes.length),
                    head.getOrDefault("subject", ""),
                    Instant.parse(head.getOrDefault("time", "")),
                    "auto".equals(head.get("commit")),
                    Optional.ofNullable(head.get("author")).flatMap(Person::parse)));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** Spells a path for one line of a record's head. */
    static String escaped(String path) {
        return path.replace("%", "%25").replace("\n", "%0A");
    }

    static String unescaped(String line) {
        return line.replace("%0A", "\n").replace("%25", "%");
    }
}
