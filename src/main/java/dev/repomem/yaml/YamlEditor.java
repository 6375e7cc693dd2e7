package dev.repomem.yaml;

import static dev.repomem.yaml.YamlWriter.INDENT;
import static dev.repomem.yaml.YamlWriter.newLine;

import dev.repomem.yaml.Syntax.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Changes values in a document, and copies the rest of its text. */
public final class YamlEditor {
    private static final int DEEPEST_BLOCK_STEP = 9;

    private final Schema schema;
    private final YamlWriter writer;
    private final Layout layout;
    private final String text;
    private final StringBuilder out = new StringBuilder();

    /** How much of the text has been copied or passed over. */
    private int cursor;

    private YamlEditor(Document document, Schema schema) {
        this.schema = schema;
        this.writer = new YamlWriter(schema);
        this.layout = document.layout();
        this.text = layout.text();
    }

    /**
     * Returns the document's text, with LF line ends, changed where {@code after} differs from {@code before}. Keys in
     * neither stay, and so do all comments.
     *
     * <p>YAML has layouts that this does not follow, such as keys marked with {@code ?}. Read the result back before
     * trusting it.
     *
     * @param before what the caller takes the document to mean, in the values that {@link YamlWriter} accepts
     */
    public static String edit(Document document, Map<String, Object> before, Map<String, Object> after, Schema schema) {
        YamlEditor editor = new YamlEditor(document, schema);
        Syntax root = document.root();
        editor.editMembers(root, Steps.between(root, before, after, schema));
        editor.copyTo(editor.text.length());
        return editor.out.toString();
    }

    /** Returns false if the collection cannot be edited member by member. */
    private boolean editMembers(Syntax collection, List<Step> steps) {
        if (steps.isEmpty() || (collection.isFlow() && !FlowEditor.isBracketed(collection, layout))) {
            return false;
        }
        if (collection.isFlow()) {
            boolean json = text.charAt(collection.children().get(0).start()) == '"'
                    && (collection.isMap() || collection.children().stream().allMatch(i -> i.form() == Form.QUOTED));
            copyTo(collection.start());
            out.append(new FlowEditor(layout, schema, collection, json).apply(steps));
            skipTo(collection.end());
        } else {
            editBlock(collection, steps);
        }
        return true;
    }

    /** A key or dash at {@code start}, and its value. */
    private record Member(int start, int afterMark, Syntax value) {}

    private List<Member> membersOf(Syntax collection) {
        List<Member> members = new ArrayList<>();
        List<Syntax> children = collection.children();
        int from = collection.start();
        for (int i = 0; i < children.size(); i++) {
            if (collection.isMap()) {
                Syntax key = children.get(i);
                Syntax value = children.get(++i);
                int colon = layout.find(':', key.end(), value.start());
                members.add(new Member(key.start(), Math.max(colon + 1, key.end()), value));
            } else {
                int dash = Math.max(from, layout.find('-', from, children.get(i).start()));
                members.add(new Member(dash, dash + 1, children.get(i)));
                from = children.get(i).end();
            }
        }
        return members;
    }

    private void editBlock(Syntax collection, List<Step> steps) {
        List<Member> members = membersOf(collection);
        int first = members.get(0).start();
        int column = layout.column(first);
        for (Step step : steps) {
            if (step instanceof Step.Keep keep) {
                copyTo(layout.lastLineEnd(members.get(keep.index()).value()));
            } else if (step instanceof Step.Drop drop) {
                drop(members.get(drop.index()), column);
            } else if (step instanceof Step.Change change) {
                change(members.get(change.index()), change, column, collection.isMap());
            } else if (step instanceof Step.Add add) {
                String member = collection.isMap()
                        ? writer.field(add.key(), add.value(), column)
                        : "-" + writer.afterDash(add.value(), column);
                if (cursor <= first) {
                    copyTo(first);
                    out.append(member).append(newLine(column));
                } else {
                    out.append(out.isEmpty() ? " ".repeat(column) : newLine(column))
                            .append(member);
                    endBlock(member, column, column + INDENT);
                }
            }
        }
    }

    private void drop(Member member, int column) {
        int end = layout.lastLineEnd(member.value());
        List<String> comments = layout.comments(member.start(), end);
        copyTo(member.start());
        skipTo(end);
        int lastLine = out.lastIndexOf("\n");
        if (!comments.isEmpty() || !out.substring(lastLine + 1).isBlank()) {
            out.append(String.join(newLine(column), comments));
        } else {
            out.setLength(Math.max(lastLine, 0));
            if (!out.isEmpty()) {
                // The dropped line may have been what ended a block above it.
                separate(out.substring(out.lastIndexOf("\n") + 1).isBlank(), column, column + 1);
            }
        }
    }

    private void change(Member member, Step.Change change, int column, boolean keyed) {
        Syntax old = member.value();
        int end = layout.lastLineEnd(old);
        if (editMembers(old, Steps.between(old, change.before(), change.after(), schema))) {
            copyTo(end);
            return;
        }
        String trailing = layout.trailingComment(member.afterMark());
        int step = old.form() == Form.BLOCK ? layout.indentOf(old) - column : 0;
        String value;
        if (change.after() instanceof String lines
                && step > 0
                && step <= DEEPEST_BLOCK_STEP
                && Scalars.canBeLiteral(lines)) {
            value = " " + withOldBlankLines(Scalars.literal(lines, column, step), old, end, column + step);
        } else {
            step = INDENT;
            value = spell(change, column, keyed, trailing);
        }
        boolean sameLine = !old.isOmitted() && old.start() < layout.lineEnd(member.afterMark());
        if (sameLine && old.isScalar() && value.startsWith(" ") && !YamlWriter.hasMembers(change.after())) {
            value = text.substring(member.afterMark(), old.start()) + value.substring(1);
        }
        copyTo(member.afterMark());
        skipTo(end);
        int head = value.indexOf('\n') < 0 ? value.length() : value.indexOf('\n');
        // A quoted string that goes on in the next line leaves no room for a comment.
        boolean fits = head == value.length() || !value.startsWith("\\", head - 1);
        out.append(value, 0, head).append(fits ? trailing : "").append(value, head, value.length());
        List<String> others = layout.comments(fits ? layout.lineEnd(member.afterMark()) : member.afterMark(), end);
        others.forEach(comment -> out.append(newLine(column)).append(comment));
        if (others.isEmpty()) {
            endBlock(value, column, column + step);
        }
    }

    private String spell(Step.Change change, int column, boolean keyed, String trailing) {
        // Without quotes, a comment such as "#12" would look like the end of the value.
        if (change.after() instanceof String line && line.indexOf('\n') < 0 && trailing.matches("(?s) #[^ ].*")) {
            return " " + Scalars.quoted(line);
        }
        return keyed
                ? writer.afterColon(change.key(), change.after(), column)
                : writer.afterDash(change.after(), column);
    }

    /** Editors indent the empty lines of a block. Keeping that keeps them out of the diff. */
    private String withOldBlankLines(String literal, Syntax old, int end, int indent) {
        String[] lines = literal.split("\n", -1);
        String[] oldLines = text.substring(old.start(), end).split("\n", -1);
        int shared = Math.min(lines.length, oldLines.length);
        int top = 1;
        for (; top < shared && meanTheSame(lines[top], oldLines[top], indent); top++) {
            lines[top] = oldLines[top];
        }
        for (int up = 1; up <= shared - top; up++) {
            if (meanTheSame(lines[lines.length - up], oldLines[oldLines.length - up], indent)) {
                lines[lines.length - up] = oldLines[oldLines.length - up];
            }
        }
        return String.join("\n", lines);
    }

    private static boolean meanTheSame(String line, String oldLine, int indent) {
        return line.equals(oldLine) || (line.isEmpty() && oldLine.length() <= indent);
    }

    private void endBlock(String written, int column, int indent) {
        if (written.indexOf('|') >= 0 && written.indexOf('\n') >= 0) {
            separate(written.substring(written.lastIndexOf('\n') + 1).length() <= indent, column, indent);
        }
    }

    /** Keeps the blank lines and the comment that come next from becoming a part of a literal block above them. */
    private void separate(boolean keepsBlankLines, int column, int indent) {
        while (cursor + 1 < text.length()) {
            int start = cursor + 1;
            int first = layout.skipSpaces(start);
            boolean deep = first - start >= indent;
            if (text.charAt(first) != '\n') {
                if (deep && text.charAt(first) == '#') {
                    out.append(newLine(column));
                    skipTo(first);
                    copyTo(layout.lineEnd(first));
                }
                return;
            }
            if (!keepsBlankLines && first - start <= indent) {
                copyTo(first);
            } else {
                out.append(keepsBlankLines ? "" : "\n");
                skipTo(first);
            }
        }
    }

    private void copyTo(int offset) {
        // The line end of a dropped first line has no line left to end.
        int from = out.isEmpty() && cursor > 0 && text.startsWith("\n", cursor) ? cursor + 1 : cursor;
        if (offset > from) {
            out.append(text, from, offset);
        }
        skipTo(offset);
    }

    private void skipTo(int offset) {
        cursor = Math.max(cursor, offset);
    }
}
