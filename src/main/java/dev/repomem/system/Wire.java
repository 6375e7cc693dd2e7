package dev.repomem.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/** Numbers and texts as bytes with a checksum, for what one process of a release hands to another. */
public final class Wire {
    private Wire() {}

    private static long checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return crc.getValue();
    }

    public static final class Writer {
        private final ByteArrayOutputStream out = new ByteArrayOutputStream();

        public Writer number(long value) {
            for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
                out.write((int) (value >>> shift));
            }
            return this;
        }

        public Writer text(String text) {
            return bytes(text.getBytes(UTF_8));
        }

        public Writer texts(List<String> texts) {
            number(texts.size());
            for (String text : texts) {
                text(text);
            }
            return this;
        }

        public Writer bytes(byte[] bytes) {
            number(bytes.length).out.writeBytes(bytes);
            return this;
        }

        public byte[] finish() {
            return number(checksum(out.toByteArray(), out.size())).out.toByteArray();
        }
    }

    /** Reads in the order of writing. The first text should say who wrote the rest, and in what layout. */
    public static final class Reader {
        private final byte[] bytes;
        private int at;

        public Reader(byte[] bytes) throws IOException {
            this.bytes = bytes;
            int length = bytes.length - Long.BYTES;
            at = length;
            if (length <= 0 || number() != checksum(bytes, length)) {
                throw new IOException("The data is damaged or cut short");
            }
            at = 0;
        }

        public long number() {
            long value = 0;
            for (int i = 0; i < Long.BYTES; i++) {
                value = value << Byte.SIZE | (bytes[at++] & 0xff);
            }
            return value;
        }

        public String text() {
            int length = (int) number();
            at += length;
            return new String(bytes, at - length, length, UTF_8);
        }

        public List<String> texts() {
            List<String> texts = new ArrayList<>();
            for (long left = number(); left > 0; left--) {
                texts.add(text());
            }
            return texts;
        }

        public byte[] bytes() {
            int length = (int) number();
            at += length;
            return Arrays.copyOfRange(bytes, at - length, at);
        }
    }
}
