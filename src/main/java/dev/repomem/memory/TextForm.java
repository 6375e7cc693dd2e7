package dev.repomem.memory;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a text file spells its text: the encoding and the line ends, which an entry's content does not keep.
 *
 * <p>It is written as words, such as {@code utf-8-bom crlf}. Mixed line ends are runs, of which the last has no count:
 * {@code crlf*12 lf*3 crlf}. Plain UTF-8 with line feeds has no words.
 */
record TextForm(String words) {
    private static final String MARK = "\uFEFF";
    private static final Map<String, Charset> MARKED = Map.of(
            "utf-8-bom", StandardCharsets.UTF_8,
            "utf-16le", StandardCharsets.UTF_16LE,
            "utf-16be", StandardCharsets.UTF_16BE);
    private static final Map<String, String> ENDS = Map.of("lf", "\n", "crlf", "\r\n", "cr", "\r");
    private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");
    private static final Pattern RUN = Pattern.compile("(lf|crlf|cr)(?:\\*(\\d{1,9}))?");

    /** A file's text, with line feeds and without a byte-order mark, and what it takes to get the file back. */
    record Decoded(String text, TextForm form) {}

    /** Returns nothing for bytes that are not UTF-8, or UTF-16 with a byte-order mark, or that hold a NUL. */
    static Optional<Decoded> decode(byte[] bytes) {
        Optional<String> marked = MARKED.keySet().stream()
                .filter(name -> startsWith(bytes, MARK.getBytes(charsetOf(name))))
                .findFirst();
        String text;
        try {
            text = charsetOf(marked.orElse(""))
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException notText) {
            return Optional.empty();
        }
        if (text.indexOf('\0') >= 0) {
            return Optional.empty();
        }
        String plain =
                LINE_END.matcher(marked.isPresent() ? text.substring(1) : text).replaceAll("\n");
        return Optional.of(new Decoded(plain, new TextForm((marked.orElse("") + " " + runsOf(text)).strip())));
    }

    /** Spells a text that has line feeds. Words that mean nothing to this release are passed over. */
    byte[] encode(String text) {
        List<String> all = List.of(words.split(" ", -1));
        StringBuilder spelled = new StringBuilder(MARKED.containsKey(all.get(0)) ? MARK : "");
        int done = 0;
        for (String word : all) {
            Matcher run = RUN.matcher(word);
            int lines = !run.matches() ? 0 : run.group(2) == null ? Integer.MAX_VALUE : Integer.parseInt(run.group(2));
            for (int end; lines > 0 && (end = text.indexOf('\n', done)) >= 0; lines--) {
                spelled.append(text, done, end).append(ENDS.get(run.group(1)));
                done = end + 1;
            }
        }
        return spelled.append(text, done, text.length()).toString().getBytes(charsetOf(all.get(0)));
    }

    private static String runsOf(String text) {
        StringBuilder runs = new StringBuilder();
        String last = "lf";
        int count = 0;
        for (Matcher end = LINE_END.matcher(text); end.find(); count++) {
            String name = end.group().replace("\r", "cr").replace("\n", "lf");
            if (count > 0 && !name.equals(last)) {
                runs.append(last).append('*').append(count).append(' ');
                count = 0;
            }
            last = name;
        }
        return runs.isEmpty() && last.equals("lf") ? "" : runs + last;
    }

    private static Charset charsetOf(String word) {
        return MARKED.getOrDefault(word, StandardCharsets.UTF_8);
    }

    private static boolean startsWith(byte[] bytes, byte[] start) {
        return bytes.length >= start.length && Arrays.equals(bytes, 0, start.length, start, 0, start.length);
    }
}
