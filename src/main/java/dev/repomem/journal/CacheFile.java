package dev.repomem.journal;

import dev.repomem.system.DurableFiles;
import dev.repomem.system.Release;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.zip.CRC32;

/** A derived file of numbers and short texts. One that is damaged, or has another format, counts as absent. */
final class CacheFile {
    private final Path file;
    private final String format;

    CacheFile(Path file, String format) {
        this.file = file;
        this.format = format + " of " + Release.version();
    }

    interface Content {
        void writeTo(DataOutputStream out) throws IOException;
    }

    /** Throws if the file cannot be used. */
    DataInputStream open() throws IOException {
        try (InputStream stream = new FileInputStream(file.toFile())) {
            byte[] bytes = stream.readAllBytes();
            int length = bytes.length - Integer.BYTES;
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
            if (length <= 0
                    || ByteBuffer.wrap(bytes).getInt(length) != checksum(bytes, length)
                    || !in.readUTF().equals(format)) {
                throw new IOException("damaged, or of another format");
            }
            return in;
        }
    }

    void save(Content content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeUTF(format);
            content.writeTo(out);
            out.writeInt(checksum(bytes.toByteArray(), bytes.size()));
            DurableFiles.writeCache(file, bytes.toByteArray());
        } catch (IOException unwritable) {
            // The next reader works it out again.
        }
    }

    static void writeTexts(DataOutputStream out, Collection<String> texts) throws IOException {
        out.writeInt(texts.size());
        for (String text : texts) {
            out.writeUTF(text);
        }
    }

    static List<String> readTexts(DataInputStream in) throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(in.readUTF());
        }
        return texts;
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
