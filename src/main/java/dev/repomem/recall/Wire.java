package dev.repomem.recall;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;

/** Numbers and texts as bytes with a checksum, for what one process of a release hands to another. */
final class Wire {
    private Wire() {}

    private static long checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return crc.getValue();
    }

    static final class Writer {
        private final ByteArrayOutputStream out = new ByteArrayOutputStream();

        Writer number(long value) {
            for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
                out.write((int) (value >>> shift));
            }
            return this;
        }

        Writer text(String text) {
            byte[] utf8 = text.getBytes(UTF_8);
            number(utf8.length).out.writeBytes(utf8);
            return this;
        }

        Writer texts(List<String> texts) {
            number(texts.size());
            for (String text : texts) {
                text(text);
            }
            return this;
        }

        Writer note(Note note) {
            return text(note.pointer()).text(note.body());
        }

        byte[] finish() {
            return number(checksum(out.toByteArray(), out.size())).out.toByteArray();
        }
    }

    /** Reads in the order of writing. The first text should say who wrote the rest, and in what layout. */
    static final class Reader {
        private final byte[] bytes;
        private int at;

        Reader(byte[] bytes) throws IOException {
            this.bytes = bytes;
            int length = bytes.length - Long.BYTES;
            at = length;
            if (length <= 0 || number() != checksum(bytes, length)) {
                throw new IOException("The data is damaged or cut short");
            }
            at = 0;
        }

        long number() {
            long value = 0;
            for (int i = 0; i < Long.BYTES; i++) {
                value = value << Byte.SIZE | (bytes[at++] & 0xff);
            }
            return value;
        }

        String text() {
            int length = (int) number();
            at += length;
            return new String(bytes, at - length, length, UTF_8);
        }

        List<String> texts() {
            List<String> texts = new ArrayList<>();
            for (long left = number(); left > 0; left--) {
                texts.add(text());
            }
            return texts;
        }

        Note note() {
            return new Note(text(), text());
        }
    }
}
