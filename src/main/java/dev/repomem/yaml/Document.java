package dev.repomem.yaml;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A parsed file of keys and values, together with its text. */
public final class Document {
    private static final Set<String> NULLS = Set.of("~", "null", "Null", "NULL");

    private final String text;
    private final Syntax root;
    private final Set<Node> cutShort = Collections.newSetFromMap(new IdentityHashMap<>(1));
    private final Node.Fields fields;

    private Document(String text) throws YamlException {
        this.text = text;
        this.root = SyntaxParser.parse(text);
        if (!root.isMap()) {
            throw new YamlException(root.line(), "the file must be made of 'key: value' lines");
        }
        this.fields = fieldsOf(root, root.line());
    }

    /** Parses text with any line ends. A missing last one makes no difference. */
    public static Document parse(String text) throws YamlException {
        String lines =
                text.indexOf('\r') < 0 ? text : text.replace("\r\n", "\n").replace('\r', '\n');
        return new Document(lines.endsWith("\n") ? lines : lines + "\n");
    }

    public Node.Fields fields() {
        return fields;
    }

    /**
     * Tells whether an unquoted value is followed by a comment that looks like more of it, as in {@code see issue #12}:
     * one with no space after the {@code #}.
     */
    public boolean seemsCutShort(Node value) {
        return !cutShort.isEmpty() && cutShort.contains(value);
    }

    /** Returns every comment, from its {@code #} to the end of its line. */
    public List<String> comments() {
        return layout().comments(0, text.length());
    }

    Layout layout() {
        return new Layout(text, root);
    }

    Syntax root() {
        return root;
    }

    private Node.Fields fieldsOf(Syntax map, int line) throws YamlException {
        Map<String, Node> values = new LinkedHashMap<>();
        for (int i = 0; i < map.children().size(); i += 2) {
            Syntax key = map.children().get(i);
            Syntax value = map.children().get(i + 1);
            boolean isNull = value.form() == Syntax.Form.PLAIN && NULLS.contains(value.text());
            Node node = isNull ? new Node.Nothing(key.line()) : nodeOf(value, key.line());
            Node first = values.putIfAbsent(key.text(), node);
            if (first != null && !first.plain().equals(node.plain())) {
                throw YamlException.repeatedKey(key.text(), first, node);
            }
        }
        return new Node.Fields(Collections.unmodifiableMap(values), line);
    }

    private Node nodeOf(Syntax value, int line) throws YamlException {
        if (value.isMap()) {
            return fieldsOf(value, line);
        }
        if (value.isList()) {
            List<Node> items = new ArrayList<>(value.children().size());
            for (Syntax item : value.children()) {
                items.add(nodeOf(item, item.line()));
            }
            return new Node.Items(Collections.unmodifiableList(items), line);
        }
        Node node = value.isOmitted() ? new Node.Nothing(line) : new Node.Text(value.text(), line);
        if (value.form() == Syntax.Form.PLAIN
                && text.startsWith(" #", value.end())
                && " \t\n#".indexOf(text.charAt(value.end() + 2)) < 0) {
            cutShort.add(node);
        }
        return node;
    }
}
