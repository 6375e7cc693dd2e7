package dev.repomem.search;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tokenizer of uncased BERT models. Thread-safe. Text that spells a special token is ordinary text. */
final class WordPiece {
    static final int START = 101;
    static final int END = 102;

    private static final int UNKNOWN = 100;
    private static final int LONGEST_WORD = 100;
    private static final int LONGEST_PIECE = 18;

    private final Map<String, Integer> vocabulary = new HashMap<>(1 << 16);

    /** Reads the vocabulary from a Hugging Face {@code tokenizer.json}. */
    WordPiece(InputStream json) throws IOException {
        try (JsonParser parser = new JsonFactory().createParser(json)) {
            while (parser.nextToken() != null) {
                if (parser.currentToken() == JsonToken.START_OBJECT && "vocab".equals(parser.currentName())) {
                    while (parser.nextToken() == JsonToken.FIELD_NAME) {
                        vocabulary.put(parser.currentName(), parser.nextIntValue(UNKNOWN));
                    }
                }
            }
        }
    }

    /** Returns the token ids of a text, without those for its start and end. */
    List<Integer> encode(String text) {
        String plain = Normalizer.normalize(text, Normalizer.Form.NFD).toLowerCase(Locale.ROOT);
        List<Integer> ids = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        for (int i = 0; i < plain.length(); i += Character.charCount(plain.codePointAt(i))) {
            int c = plain.codePointAt(i);
            if (c == '\t' || c == '\n' || c == '\r' || Character.isSpaceChar(c)) {
                flush(word, ids);
            } else if (isPunctuation(c) || Character.isIdeographic(c)) {
                flush(word, ids);
                flush(word.appendCodePoint(c), ids);
            } else if (!isDropped(c)) {
                word.appendCodePoint(c);
            }
        }
        flush(word, ids);
        return ids;
    }

    /** Takes the longest known piece each time. A word that cannot be spelled so is unknown as a whole. */
    private void flush(StringBuilder word, List<Integer> ids) {
        int first = ids.size();
        for (int start = 0; start < word.length(); ) {
            int end = Math.min(word.length(), start + LONGEST_PIECE);
            Integer id = piece(word, start, end);
            while (id == null && end > start + 1) {
                id = piece(word, start, --end);
            }
            if (id == null || word.length() > LONGEST_WORD) {
                ids.subList(first, ids.size()).clear();
                ids.add(UNKNOWN);
                break;
            }
            ids.add(id);
            start = end;
        }
        word.setLength(0);
    }

    private @Nullable Integer piece(StringBuilder word, int start, int end) {
        return vocabulary.get(start == 0 ? word.substring(0, end) : "##" + word.substring(start, end));
    }

    private static boolean isPunctuation(int c) {
        if (c < 0x7F) {
            return c > ' ' && !Character.isLetterOrDigit(c);
        }
        return switch (Character.getType(c)) {
            case Character.CONNECTOR_PUNCTUATION,
                    Character.DASH_PUNCTUATION,
                    Character.START_PUNCTUATION,
                    Character.END_PUNCTUATION,
                    Character.INITIAL_QUOTE_PUNCTUATION,
                    Character.FINAL_QUOTE_PUNCTUATION,
                    Character.OTHER_PUNCTUATION -> true;
            default -> false;
        };
    }

    private static boolean isDropped(int c) {
        return switch (Character.getType(c)) {
            case Character.NON_SPACING_MARK,
                    Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.PRIVATE_USE -> true;
            default -> c == 0xFFFD;
        };
    }
}
