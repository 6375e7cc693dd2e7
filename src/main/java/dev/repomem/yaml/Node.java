package dev.repomem.yaml;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A value in a YAML file. */
public sealed interface Node {
    /** The line where it starts, counted from 1. A field's value starts at its key. */
    int line();

    /** The value without its lines: a string, or a list or map of such values. {@link Nothing} is the empty string. */
    Object plain();

    /** Any scalar, as it was spelled. */
    record Text(String value, int line) implements Node {
        @Override
        public Object plain() {
            return value;
        }
    }

    record Items(List<Node> items, int line) implements Node {
        @Override
        public Object plain() {
            return items.stream().map(Node::plain).toList();
        }
    }

    /** Keys and their values, in the file's order. */
    record Fields(Map<String, Node> fields, int line) implements Node {
        @Override
        public Object plain() {
            Map<String, Object> plain = new LinkedHashMap<>();
            fields.forEach((key, value) -> plain.put(key, value.plain()));
            return Collections.unmodifiableMap(plain);
        }
    }

    /** A value that was left out, or a field set to {@code null} or {@code ~}. */
    record Nothing(int line) implements Node {
        @Override
        public Object plain() {
            return "";
        }
    }
}
