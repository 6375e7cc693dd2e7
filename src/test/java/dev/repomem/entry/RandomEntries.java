package dev.repomem.entry;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes entries whose text is as awkward for YAML as it can be. */
public final class RandomEntries {
    /** Pass {@code -Dseed=N} to try other cases. */
    public static final long SEED = Long.getLong("seed", 20261225);

    private static final List<String> PIECES = List.of(
            "word",
            "two words",
            "e",
            "5",
            "0",
            " ",
            "  ",
            "\t",
            "\n",
            "\n",
            "\n",
            "\n\n",
            "\r",
            "\r\n",
            "#",
            " #",
            ": ",
            ":",
            "- ",
            "-",
            "?",
            ",",
            "[",
            "]",
            "{",
            "}",
            "&a",
            "*a",
            "!",
            "|",
            ">",
            "'",
            "\"",
            "\\",
            "%",
            "@",
            "`",
            ".",
            "_",
            "=",
            "<<",
            "~",
            "---",
            "...",
            "no",
            "Y",
            "null",
            "true",
            "1.10",
            "1e5",
            "0x1F",
            "0o7",
            "0123",
            "1_000",
            "12:30",
            ".inf",
            "2026-12-25",
            "<<<<<<< HEAD\n",
            "=======\n",
            ">>>>>>> x\n",
            "é",
            "数据库",
            "😀",
            "\u00A0");
    private static final String UNPRINTABLE = "\0\u0007\u001B\u007F\u0085\u009F\u2028\u2029\uFEFF\uFFFE\uD800\uDC00";

    private final Random random;

    public RandomEntries(long seed) {
        random = new Random(seed);
    }

    public Entry entry() {
        Entry entry = Entry.builder(pick(List.of("k3x9qd2m", "e1234567", "no", "0123", "1e5", "null")), content())
                .build();
        for (int i = random.nextInt(30); i > 0; i--) {
            entry = change(entry);
        }
        return entry;
    }

    /** Gives one field a new value, which may be its default. */
    public Entry change(Entry entry) {
        Entry.Builder next = entry.toBuilder();
        return (switch (random.nextInt(20)) {
                    case 0 -> next.summary(text());
                    case 1 -> next.layer(pick(List.of(Layer.values())));
                    case 2 -> next.kind(pick(List.of(Kind.values())));
                    case 3 -> next.tags(changed(entry.tags(), this::text));
                    case 4 -> next.created(random.nextBoolean() ? null : instant());
                    case 5 -> next.content(random.nextBoolean() ? content() : entry.content() + text());
                    case 6 -> next.why(text());
                    case 7 -> next.apply(text());
                    case 8 -> next.files(changed(entry.files(), () -> new Anchor(text(), text())));
                    case 9 -> next.severity(pick(List.of(Severity.values())));
                    case 10 -> next.onCommands(changed(entry.onCommands(), this::text));
                    case 11 -> next.onPaths(changed(entry.onPaths(), this::text));
                    case 12 -> next.status(pick(List.of(Status.values())));
                    case 13 -> next.supersedes(changed(entry.supersedes(), this::text));
                    case 14 -> next.pinned(!entry.pinned());
                    case 15 -> next.confidence(random.nextBoolean() ? null : Math.pow(random.nextDouble(), 9));
                    case 16 -> next.source(text());
                    case 17 -> next.session(random.nextInt(4) == 0 ? null : session());
                    case 18 -> next.secrets(changed(entry.secrets(), this::text));
                    default -> next.extras(extras(entry.extras()));
                })
                .build();
    }

    String text() {
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(random.nextBoolean() ? 3 : 12); i > 0; i--) {
            text.append(
                    random.nextInt(40) == 0 ? UNPRINTABLE.charAt(random.nextInt(UNPRINTABLE.length())) : pick(PIECES));
        }
        return text.toString();
    }

    private String content() {
        String text = text();
        return text.isBlank() ? text + "x" + text : text;
    }

    private Instant instant() {
        return Instant.ofEpochSecond(random.nextInt(), random.nextBoolean() ? 0 : random.nextInt(1_000_000_000));
    }

    private Session session() {
        Outcome outcome = random.nextBoolean() ? null : pick(List.of(Outcome.values()));
        return new Session(text(), text(), outcome, list(this::text), list(this::text), list(this::text));
    }

    private Map<String, Object> extras(Map<String, Object> old) {
        Map<String, Object> extras = new LinkedHashMap<>(old);
        extras.replaceAll((key, value) -> random.nextBoolean() ? value : value(2));
        extras.keySet().removeIf(key -> random.nextInt(4) == 0);
        extras.put(text(), value(2));
        return extras;
    }

    private Object value(int depth) {
        int shape = depth == 0 ? 0 : random.nextInt(4);
        if (shape < 2) {
            return text();
        }
        List<Object> values = list(() -> value(depth - 1));
        Map<String, Object> map = new LinkedHashMap<>();
        values.forEach(value -> map.put(text(), value));
        return shape == 2 ? values : map;
    }

    private <T> List<T> changed(List<T> old, Supplier<T> item) {
        return Stream.of(list(item), old, list(item))
                .flatMap(List::stream)
                .filter(any -> random.nextBoolean())
                .toList();
    }

    private <T> List<T> list(Supplier<T> item) {
        return Stream.generate(item).limit(random.nextInt(3)).toList();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
