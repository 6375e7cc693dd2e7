package dev.repomem.yaml;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The keys that one sort of file knows, at any level. */
public final class Schema {
    private final List<String> keys;
    private final Set<String> oneLineLists;
    private final Map<String, String> bySpelling = new HashMap<>();

    /**
     * @param keys the known keys, in the order that they are written
     * @param oneLineLists those whose list is written as {@code [a, b]}
     */
    public Schema(List<String> keys, Set<String> oneLineLists) {
        this.keys = List.copyOf(keys);
        this.oneLineLists = Set.copyOf(oneLineLists);
        for (String key : keys) {
            bySpelling.put(key, key);
            bySpelling.put(fold(key), key);
        }
    }

    /** Returns the known key that this spells, as {@code onPaths} spells {@code on_paths}, or else the spelling. */
    public String keyFor(String spelling) {
        String key = bySpelling.get(spelling);
        return key != null ? key : bySpelling.getOrDefault(fold(spelling), spelling);
    }

    /** Unknown keys rank last. */
    int rank(String key) {
        int index = keys.indexOf(key);
        return index < 0 ? keys.size() : index;
    }

    boolean isOneLineList(String key) {
        return oneLineLists.contains(key);
    }

    private static String fold(String spelling) {
        return spelling.toLowerCase(Locale.ROOT)
                .replace("_", "")
                .replace("-", "")
                .replace(" ", "");
    }
}
