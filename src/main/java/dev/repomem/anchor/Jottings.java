package dev.repomem.anchor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.DurableFiles;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A few lines that spare the next process some work, by key; the least used go first. A damaged line is dropped. */
final class Jottings {
    private static final String FORMAT = "anchors 1\n";
    private static final int MOST_SAVED = 1_000;

    private final Path file;
    private final Map<String, String> values = new LinkedHashMap<>(256, 0.75f, true);
    private boolean changed;

    Jottings(Path file) {
        this.file = file;
        if (!file.toFile().exists()) {
            return;
        }
        try (InputStream in = new FileInputStream(file.toFile())) {
            String text = new String(in.readAllBytes(), UTF_8);
            int start = text.startsWith(FORMAT) ? FORMAT.length() : text.length();
            for (int end; (end = text.indexOf('\n', start)) >= 0; start = end + 1) {
                int tab = text.indexOf('\t', start);
                if (tab > 0 && tab < end) {
                    values.put(text.substring(start, tab), text.substring(tab + 1, end));
                }
            }
        } catch (IOException unreadable) {
            // The work is done again.
        }
    }

    /** Returns what was put for a key under the same condition, if anything was. */
    @Nullable
    String get(String key, String condition) {
        String value = values.get(key);
        return value != null && value.startsWith(condition) && value.startsWith("\t", condition.length())
                ? value.substring(condition.length() + 1)
                : null;
    }

    void put(String key, String condition, String value) {
        String line = condition + "\t" + value;
        if (key.indexOf('\t') < 0 && key.indexOf('\n') < 0 && line.indexOf('\n') < 0) {
            changed |= !line.equals(values.put(key, line));
        }
    }

    void save() {
        if (!changed) {
            return;
        }
        changed = false;
        StringBuilder text = new StringBuilder(FORMAT);
        int surplus = values.size() - MOST_SAVED;
        for (Map.Entry<String, String> value : values.entrySet()) {
            if (surplus-- <= 0) {
                text.append(value.getKey())
                        .append('\t')
                        .append(value.getValue())
                        .append('\n');
            }
        }
        try {
            DurableFiles.writeCache(file, text.toString().getBytes(UTF_8));
        } catch (IOException unwritable) {
            // The next process does the work again.
        }
    }
}
