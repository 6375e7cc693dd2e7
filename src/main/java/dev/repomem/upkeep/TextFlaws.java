package dev.repomem.upkeep;

import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryFields;
import dev.repomem.secrets.Masks;
import dev.repomem.store.EntryFile;
import dev.repomem.system.Digest;
import dev.repomem.system.OneLine;
import dev.repomem.system.Plural;
import dev.repomem.yaml.Document;
import dev.repomem.yaml.YamlException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one file says that a reviewer could miss: characters that do not show, and orders to an agent. */
final class TextFlaws {
    private static final int MOST_LINES = 20;

    private final String path;
    private final List<String> lines;
    private final List<Entry> sides;
    private final List<Flaw> flaws = new ArrayList<>();

    private TextFlaws(EntryFile file) {
        this.path = file.path();
        this.lines = file.text().lines().toList();
        this.sides =
                Stream.concat(Stream.of(file.entry()), file.theirs().stream()).toList();
    }

    /** Takes a file that can be read. */
    static List<Flaw> of(EntryFile file) {
        TextFlaws text = new TextFlaws(file);
        text.findInvisibles();
        text.findOrders();
        return text.flaws;
    }

    private void findInvisibles() {
        Set<Integer> shown = new HashSet<>();
        for (int i = 0; i < lines.size() && flaws.size() < MOST_LINES; i++) {
            List<Integer> points = Invisibles.in(lines.get(i));
            shown.addAll(points);
            addInvisibles(i + 1, points, "holds");
        }
        addInvisibles(0, Invisibles.in(path), "has in its name");
        // An escape in double quotes reaches the agent as the character, and tells the reviewer as little.
        List<Integer> escaped = sides.stream()
                .flatMap(entry -> texts(EntryFields.of(entry)))
                .flatMap(text -> Invisibles.in(text).stream())
                .filter(point -> !shown.contains(point))
                .toList();
        if (!escaped.isEmpty()) {
            addInvisibles(
                    lineOf(String.format(Locale.ROOT, "%02X", escaped.get(0)), "\\"), escaped, "spells with escapes");
        }
    }

    private void addInvisibles(int line, List<Integer> points, String verb) {
        if (!points.isEmpty()) {
            String names = points.stream()
                    .distinct()
                    .limit(4)
                    .map(point -> String.format(Locale.ROOT, "U+%04X", point))
                    .collect(Collectors.joining(", "));
            String count = Plural.of(points.size(), "invisible or direction-changing character");
            flaws.add(new Flaw(
                    path,
                    line,
                    Flaw.Rule.INVISIBLE,
                    verb + " " + count + " (" + names + ")",
                    fingerprint(points.toString())));
        }
    }

    private void findOrders() {
        List<String> comments = comments();
        // Masking costs more than the search, and few entries need it.
        if (Orders.in(prose(sides.stream(), comments.stream())).isEmpty()) {
            return;
        }
        for (Orders.Order order : Orders.in(
                prose(sides.stream().map(Masks::hide), comments.stream().map(Masks::hide)))) {
            String start = order.words().substring(0, Math.min(order.words().length(), 15));
            flaws.add(new Flaw(
                    path,
                    lineOf(start, ""),
                    Flaw.Rule.SUSPICIOUS_ORDER,
                    "reads as an order to " + order.aim() + ": \"" + OneLine.of(order.words(), 160) + "\"",
                    fingerprint(order.words())));
        }
    }

    /** An agent that opens the file reads its comments, and {@code diff} does not show them. */
    private List<String> comments() {
        try {
            return lines.stream().anyMatch(line -> line.contains("#"))
                    ? Document.parse(String.join("\n", lines)).comments()
                    : List.of();
        } catch (YamlException disputed) {
            return List.of();
        }
    }

    private static String prose(Stream<Entry> entries, Stream<String> comments) {
        String remarks = comments.map(comment -> comment.substring(1)).collect(Collectors.joining("\n"));
        return Stream.concat(entries.flatMap(entry -> texts(EntryFields.of(entry))), Stream.of(remarks))
                .collect(Collectors.joining("\n\n"));
    }

    private int lineOf(String words, String mark) {
        String wanted = words.toLowerCase(Locale.ROOT);
        return 1
                + IntStream.range(0, lines.size())
                        .filter(i -> lines.get(i).contains(mark)
                                && lines.get(i).toLowerCase(Locale.ROOT).contains(wanted))
                        .findFirst()
                        .orElse(-1);
    }

    private String fingerprint(String what) {
        return Digest.of(sides.get(0).id() + "\n" + what);
    }

    private static Stream<String> texts(Object value) {
        if (value instanceof Map<?, ?> fields) {
            return Stream.concat(fields.keySet().stream(), fields.values().stream())
                    .flatMap(TextFlaws::texts);
        }
        return value instanceof List<?> items ? items.stream().flatMap(TextFlaws::texts) : Stream.of(value.toString());
    }
}
