package dev.repomem.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.Digest;
import java.io.Closeable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Where a back end keeps the vectors of one model: by passage for all who share it, and by document. Thread-safe. */
interface VectorStore extends Closeable {
    /** The passages that the caller is to embed; closing the release ends its claim on them. */
    record Claim(List<String> passages, Closeable release) {}

    /** Returns the vectors of those passages that have been embedded before. */
    Map<String, Vector> find(List<String> passages);

    void add(Map<String, Vector> byPassage);

    /** Announces that the caller is embedding those of these distinct passages that nobody else is. */
    Claim claim(List<String> passages);

    /** Gives a document the vectors of its passages, which have been added. Tables see them when asked for their gaps. */
    void assign(String key, List<String> passages, List<Vector> vectors);

    /** Needs the lock that guards the view. */
    VectorTable table(View view);

    /** Returns a sentence, after a space, on how a reader can have missing vectors computed sooner; or nothing. */
    String advice();

    @Override
    void close();

    /** Returns what a passage's vector is kept under. */
    static byte[] hash(String model, String passage) {
        return Arrays.copyOf(Digest.sha256((model + '\0' + passage).getBytes(UTF_8)), VectorCache.HASH_BYTES);
    }
}
