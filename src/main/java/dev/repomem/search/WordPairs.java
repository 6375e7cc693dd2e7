package dev.repomem.search;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * A Bloom filter of the words that follow each other in a text. It rules out nearly every text that cannot hold a
 * phrase, without reading the text or indexing positions.
 */
final class WordPairs {
    private static final int LONGS = 8;
    private static final int BIT_MASK = LONGS * Long.SIZE - 1;

    private final long[] bits = new long[LONGS];

    private WordPairs() {}

    static WordPairs of(List<Word> words) {
        WordPairs pairs = new WordPairs();
        Word previous = null;
        for (Word word : words) {
            if (word.role() != Word.Role.WHOLE) {
                if (previous != null) {
                    int hash = (previous.term().hashCode() * 0x01000193
                                    + word.term().hashCode())
                            * 0x9E3779B9;
                    pairs.set((hash >>> 23) & BIT_MASK);
                    pairs.set((hash >>> 14) & BIT_MASK);
                }
                previous = word;
            }
        }
        return pairs;
    }

    static WordPairs read(ByteBuffer from) {
        WordPairs pairs = new WordPairs();
        for (int i = 0; i < LONGS; i++) {
            pairs.bits[i] = from.getLong();
        }
        return pairs;
    }

    byte[] toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(LONGS * Long.BYTES);
        bytes.asLongBuffer().put(bits);
        return bytes.array();
    }

    boolean mayHold(WordPairs phrase) {
        for (int i = 0; i < LONGS; i++) {
            if ((phrase.bits[i] & ~bits[i]) != 0) {
                return false;
            }
        }
        return true;
    }

    private void set(int bit) {
        bits[bit / Long.SIZE] |= 1L << (bit % Long.SIZE);
    }
}
