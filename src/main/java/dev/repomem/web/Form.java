package dev.repomem.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.entry.Keyword;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The fields of a query string or a posted form. */
final class Form {
    private final Map<String, String> values = new HashMap<>();

    private Form() {}

    /** Returns nothing if the encoding is broken. */
    static Optional<Form> parse(String encoded) {
        Form form = new Form();
        try {
            for (String pair : encoded.split("&", -1)) {
                int equals = pair.indexOf('=');
                if (equals > 0) {
                    form.values.put(
                            URLDecoder.decode(pair.substring(0, equals), UTF_8),
                            // A browser sends each line break as CR LF.
                            URLDecoder.decode(pair.substring(equals + 1), UTF_8).replace("\r\n", "\n"));
                }
            }
            return Optional.of(form);
        } catch (IllegalArgumentException garbled) {
            return Optional.empty();
        }
    }

    Optional<String> find(String name) {
        return Optional.ofNullable(values.get(name));
    }

    String text(String name) {
        return values.getOrDefault(name, "");
    }

    <K extends Enum<K> & Keyword> Optional<K> keyword(String name, Class<K> type) {
        return find(name).filter(word -> !word.isEmpty()).map(word -> Keyword.parse(type, word));
    }
}
