package dev.repomem.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryReader;
import dev.repomem.entry.Limits;
import dev.repomem.entry.Reading;
import dev.repomem.entry.Scope;
import dev.repomem.secrets.FileScan;
import dev.repomem.system.Digest;
import dev.repomem.system.UserError;
import dev.repomem.yaml.Yaml;
import dev.repomem.yaml.YamlException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/** One version of an entry's file, as read. */
public final class EntryFile {
    /** The version of a file that does not exist. */
    static final String ABSENT = "none";

    private final String path;
    private final byte[] bytes;
    private final Reading reading;

    private final boolean removed;

    EntryFile(String path, byte[] bytes) {
        this(path, bytes, false);
    }

    private EntryFile(String path, byte[] bytes, boolean removed) {
        this.removed = removed;
        this.path = path;
        this.bytes = bytes;
        this.reading = EntryReader.read(bytes, name());
    }

    /** Reads no more of a file than shows it to be too large, and never through a link. */
    static Optional<byte[]> bytesOf(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
            return Optional.of(in.readNBytes(Limits.FILE_BYTES + 1));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    /** Line ends do not count, since git may convert them on checkout. */
    static String versionOf(byte[] bytes) {
        return Digest.of(new String(bytes, ISO_8859_1).replace("\r\n", "\n").getBytes(ISO_8859_1));
    }

    static String versionOf(Path file) throws IOException {
        return bytesOf(file).map(EntryFile::versionOf).orElse(ABSENT);
    }

    public boolean isReadable() {
        return !(reading instanceof Reading.Unreadable);
    }

    /** Tells whether a credential stands anywhere in the file, be it in a comment or on either side of a conflict. */
    public boolean holdsCredential() {
        return !new FileScan(bytes, path).sightings().isEmpty();
    }

    public String path() {
        return path;
    }

    public String version() {
        return removed ? ABSENT : versionOf(bytes);
    }

    /** Returns this file as one that is no longer there: replacing it starts from its text, and adds it at its path. */
    public EntryFile removed() {
        return new EntryFile(path, bytes, true);
    }

    public Reading reading() {
        return reading;
    }

    /** Returns the entry, or our side of a conflict; throws a {@link UserError} if the file cannot be read. */
    public Entry entry() {
        if (reading instanceof Reading.Unreadable problem) {
            throw new UserError(path + ":" + problem.line() + ": " + problem.cause())
                    .withHint("Mend the file by hand.");
        }
        return reading instanceof Reading.Disputed sides ? sides.ours() : ((Reading.Readable) reading).entry();
    }

    /** Returns the other side, if the file holds conflict markers. */
    public Optional<Entry> theirs() {
        return reading instanceof Reading.Disputed sides ? Optional.of(sides.theirs()) : Optional.empty();
    }

    /** Returns the text of a file that {@link #isReadable}, comments and credentials included. */
    public String text() {
        try {
            return Yaml.decode(bytes);
        } catch (YamlException e) {
            throw new IllegalStateException(e);
        }
    }

    byte[] bytes() {
        return bytes;
    }

    public String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** Describes the file; {@code modified} is its time in seconds since 1970. */
    Filed filed(Scope scope, long modified) {
        if (reading instanceof Reading.Unreadable problem) {
            return new Problem(scope, path, problem.line(), problem.cause());
        }
        return Card.of(scope, path, version(), entry(), theirs().isPresent(), modified);
    }
}
