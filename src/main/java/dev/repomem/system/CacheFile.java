package dev.repomem.system;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;

/** A derived file of numbers and texts. One that is damaged, or of another format or release, counts as absent. */
public final class CacheFile {
    private final Path file;
    private final String format;

    public CacheFile(Path file, String format) {
        this.file = file;
        this.format = format + " of " + Release.version();
    }

    /** Throws if the file cannot be used. */
    public Wire.Reader open() throws IOException {
        try (InputStream stream = new FileInputStream(file.toFile())) {
            Wire.Reader in = new Wire.Reader(stream.readAllBytes());
            if (!in.text().equals(format)) {
                throw new IOException("The file has another format");
            }
            return in;
        }
    }

    /** Begins new content, which {@link #save} then takes. */
    public Wire.Writer draft() {
        return new Wire.Writer().text(format);
    }

    public void save(Wire.Writer draft) {
        try {
            DurableFiles.writeCache(file, draft.finish());
        } catch (IOException unwritable) {
            // The next reader works it out again.
        }
    }

    /** Adds the {@link FileStamp}s of what the content was made from. */
    public static void writeStamps(Map<Path, Long> stamps, Wire.Writer out) {
        out.number(stamps.size());
        for (Map.Entry<Path, Long> stamp : stamps.entrySet()) {
            out.number(stamp.getValue()).text(stamp.getKey().toString());
        }
    }

    /** Tells whether no stamped file has changed. If one has, nothing further can be read. */
    public static boolean stampsHold(Wire.Reader in) {
        for (long left = in.number(); left > 0; left--) {
            if (!FileStamp.matches(in.number(), FileStamp.of(Path.of(in.text())))) {
                return false;
            }
        }
        return true;
    }
}
