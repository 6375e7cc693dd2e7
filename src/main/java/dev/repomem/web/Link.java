package dev.repomem.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.entry.Pointer;
import java.net.URLEncoder;
import java.util.List;
import java.util.StringJoiner;

/** A link, or an option of a list, whose value {@code href} then is. */
record Link(String label, String href, boolean current) {
    Link(String label, String href) {
        this(label, href, false);
    }

    /** Returns the relative address of a view. Takes names and values in turn, and leaves out the empty values. */
    static String to(String view, String... parameters) {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        for (int i = 0; i < parameters.length; i += 2) {
            if (!parameters[i + 1].isEmpty()) {
                query.add(parameters[i] + "=" + URLEncoder.encode(parameters[i + 1], UTF_8));
            }
        }
        return view + query;
    }

    static String toEntry(String reference) {
        return to("entry", "id", reference);
    }

    static Link toTopic(String tag) {
        return new Link(Pointer.shownTag(tag), to("./", "topic", tag));
    }

    static List<Link> options(List<String> words, String chosen) {
        return words.stream()
                .map(word -> new Link(Wording.capital(word), word, word.equals(chosen)))
                .toList();
    }
}
