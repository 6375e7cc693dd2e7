package dev.repomem.settings;

import dev.repomem.system.Causes;
import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.yaml.Node;
import dev.repomem.yaml.Yaml;
import dev.repomem.yaml.YamlException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The settings that one file, or the environment, gives, as text. */
final class Source {
    private static final int MOST_BYTES = 1 << 20;

    private final Map<Key, Value> values = new EnumMap<>(Key.class);
    private final List<String> problems = new ArrayList<>();
    private boolean readable = true;

    /** A value, and the place to name if it is wrong. */
    record Value(List<String> items, String place) {
        String text() {
            return String.join(",", items).strip();
        }
    }

    private Source() {}

    static Source ofVariables(Environment environment) {
        Source source = new Source();
        for (Key key : Key.values()) {
            Optional<String> value = environment.variable(key.variable());
            if (value.isPresent() && key.mayBeSetBy(Key.Owner.PERSON)) {
                source.values.put(key, new Value(List.of(value.get()), key.variable()));
            }
        }
        return source;
    }

    static Source ofFile(Path file, Key.Owner owner) {
        Source source = new Source();
        if (!file.toFile().exists()) {
            return source;
        }
        if (owner == Key.Owner.TEAM && !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return source.unreadable(file + ": not a plain file, and links are not followed");
        }
        try (InputStream in = Files.newInputStream(file)) {
            for (Map.Entry<String, Node> field :
                    Yaml.read(in.readNBytes(MOST_BYTES + 1)).fields().entrySet()) {
                source.add(field.getKey(), field.getValue(), file, owner);
            }
            return source;
        } catch (YamlException e) {
            return source.unreadable(file + ":" + e.line() + ": " + e.getMessage());
        } catch (IOException e) {
            return source.unreadable(Causes.of(e));
        }
    }

    Optional<Value> get(Key key) {
        return Optional.ofNullable(values.get(key));
    }

    List<String> problems() {
        return problems;
    }

    boolean isReadable() {
        return readable;
    }

    private Source unreadable(String problem) {
        readable = false;
        problems.add(problem);
        return this;
    }

    private void add(String name, Node node, Path file, Key.Owner owner) {
        String word = name.toLowerCase(Locale.ROOT).replace('-', '_');
        String place = file + ":" + node.line();
        for (Key key : Key.values()) {
            if (key.word().equals(word)) {
                if (!key.mayBeSetBy(owner)) {
                    String who = owner == Key.Owner.TEAM ? "a person's own settings" : "the team's settings";
                    problems.add(place + ": '" + word + "' is ignored here; it belongs in " + who);
                } else if (!(node instanceof Node.Nothing)) {
                    values.put(key, new Value(texts(node, place), place));
                }
                return;
            }
        }
        if (!word.startsWith("x_")) {
            problems.add(place + ": unknown setting '" + OneLine.of(name, 40) + "'");
        }
    }

    private List<String> texts(Node node, String place) {
        List<String> texts = new ArrayList<>();
        for (Node item : node instanceof Node.Items list ? list.items() : List.of(node)) {
            if (item instanceof Node.Text text) {
                texts.add(text.value());
            } else {
                unreadable(place + ": expected text or a list of texts");
            }
        }
        return texts;
    }
}
