package dev.repomem.yaml;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;

/** Reads a YAML file from its bytes. */
public final class Yaml {
    private static final int MAX_BYTES = 1 << 20;

    private Yaml() {}

    /** Reads one document of keys and values. An empty document has no fields. */
    public static Node.Fields read(byte[] bytes) throws YamlException {
        return Document.parse(decode(bytes)).fields();
    }

    /** Decodes up to 1 MiB of UTF-8, UTF-16 or UTF-32, and drops the byte-order mark. Line ends stay as they are. */
    public static String decode(byte[] bytes) throws YamlException {
        if (bytes.length > MAX_BYTES) {
            throw new YamlException(1, "the file is over the limit of 1 MiB");
        }
        return decodeAnySize(bytes);
    }

    /** As {@link #decode}, for a file that has a limit of its own. */
    public static String decodeAnySize(byte[] bytes) throws YamlException {
        Charset charset = charsetOf(bytes);
        String text = new String(bytes, charset);
        if (text.indexOf('\uFFFD') >= 0) {
            requireWellFormed(bytes, charset);
        }
        int start = 0;
        while (start < text.length() && text.charAt(start) == '\uFEFF') {
            start++;
        }
        return text.substring(start);
    }

    /** Goes by the byte-order mark, or else by the zero bytes around a first character in ASCII. */
    private static Charset charsetOf(byte[] bytes) {
        if (bytes.length < 2) {
            return UTF_8;
        }
        boolean wide = bytes.length >= 4;
        if (wide && bytes[0] == 0 && bytes[1] == 0) {
            return Charset.forName("UTF-32BE");
        }
        if (bytes[0] == 0 || (bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF)) {
            return UTF_16BE;
        }
        if (bytes[1] == 0 || (bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE)) {
            return wide && bytes[2] == 0 && bytes[3] == 0 ? Charset.forName("UTF-32LE") : UTF_16LE;
        }
        return UTF_8;
    }

    private static void requireWellFormed(byte[] bytes, Charset charset) throws YamlException {
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        if (charset.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true).isError()) {
            int line = 1 + (int) decoded.flip().chars().filter(c -> c == '\n').count();
            throw new YamlException(line, "the text is not valid " + charset.name() + "; save the file as UTF-8");
        }
    }
}
