package dev.repomem.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.Digest;
import dev.repomem.system.DurableFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps the file of each deleted entry, and each that a restore or a redaction replaced, for 30 days, since no commit may hold it. It
 * lies beside the store's lock: owner-only, and outside git.
 */
public final class Trash {
    private static final Duration KEPT = Duration.ofDays(30);
    private static final String FOLDER = "trash";
    private static final Pattern NAME = Pattern.compile("(\\d{1,15})-(\\w+)-(deleted|replaced)-\\w+\\.yaml");
    private static final String HEAD = "# path: ";

    private final Layout layout;
    private final Path folder;

    public Trash(Layout layout) {
        this.layout = layout;
        this.folder = layout.drafts().resolve(FOLDER);
    }

    public void keepDeleted(EntryFile file, Instant now) throws IOException {
        keep(file, "deleted", now);
    }

    public void keepReplaced(EntryFile file, Instant now) throws IOException {
        keep(file, "replaced", now);
    }

    List<Copy> copies() throws IOException {
        List<Copy> copies = new ArrayList<>();
        for (MatchResult name : names()) {
            if (name.group(2).equals(layout.scope().word())) {
                Copy.Kind kind = name.group(3).equals("deleted") ? Copy.Kind.DELETED : Copy.Kind.REPLACED;
                try {
                    parse(Files.readAllBytes(folder.resolve(name.group())), kind, timeOf(name))
                            .ifPresent(copies::add);
                } catch (NoSuchFileException pruned) {
                    // Its time ran out since it was listed.
                }
            }
        }
        return copies;
    }

    /** Drops the old files, also those of the scope that shares the folder. */
    void prune(Instant now) throws IOException {
        for (MatchResult name : names()) {
            if (timeOf(name).plus(KEPT).isBefore(now)) {
                Files.deleteIfExists(folder.resolve(name.group()));
            }
        }
    }

    private void keep(EntryFile file, String why, Instant now) throws IOException {
        ByteArrayOutputStream record = new ByteArrayOutputStream();
        record.writeBytes((HEAD + Write.escaped(file.path()) + "\n").getBytes(UTF_8));
        record.writeBytes(file.bytes());
        String name =
                now.toEpochMilli() + "-" + layout.scope().word() + "-" + why + "-" + Digest.of(record.toByteArray());
        DurableFiles.createPrivateFolder(folder);
        DurableFiles.write(folder.resolve(name + ".yaml"), record.toByteArray(), layout.drafts());
        prune(now);
    }

    private static Optional<Copy> parse(byte[] record, Copy.Kind kind, Instant time) {
        int end = new String(record, ISO_8859_1).indexOf('\n');
        String head = new String(record, 0, Math.max(end, 0), UTF_8);
        if (!head.startsWith(HEAD)) {
            return Optional.empty();
        }
        String path = Write.unescaped(head.substring(HEAD.length()));
        return Optional.of(new Copy(kind, path, time, "", Arrays.copyOfRange(record, end + 1, record.length)));
    }

    private List<MatchResult> names() {
        return Arrays.stream(Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
                .map(NAME::matcher)
                .filter(Matcher::matches)
                .map(Matcher::toMatchResult)
                .toList();
    }

    private static Instant timeOf(MatchResult name) {
        return Instant.ofEpochMilli(Long.parseLong(name.group(1)));
    }
}
