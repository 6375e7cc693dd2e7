package dev.repomem.yaml;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Edits one list or map in brackets, keeping the spelling, line and comments of each member that stays. */
final class FlowEditor {
    private static final int DEEPEST_INDENT = 80;

    private final Layout layout;
    private final Schema schema;
    private final Syntax collection;
    private final boolean json;
    private final int count;
    private final StringBuilder out = new StringBuilder();
    private final String newLine;
    private boolean inComment;

    FlowEditor(Layout layout, Schema schema, Syntax collection, boolean json) {
        this.layout = layout;
        this.schema = schema;
        this.collection = collection;
        this.json = json;
        this.count = collection.children().size() / (collection.isMap() ? 2 : 1);
        int last = start(count - 1);
        this.newLine = layout.startsLine(last)
                ? "\n" + layout.text().substring(layout.lineStart(last), last)
                : YamlWriter.newLine(Math.min(layout.column(start(0)), DEEPEST_INDENT));
    }

    /** Tells whether the value has brackets of its own, which the map in {@code [a: b]} has not. */
    static boolean isBracketed(Syntax value, Layout layout) {
        return value.isFlow() && layout.text().charAt(value.start()) == (value.isMap() ? '{' : '[');
    }

    /** Returns the new text, from bracket to bracket. */
    String apply(List<Step> steps) {
        boolean onePerLine = layout.startsLine(start(count - 1));
        String separator = onePerLine ? newLine : " ";
        long left = steps.stream().filter(step -> !(step instanceof Step.Drop)).count();
        boolean trailingComma = layout.find(',', value(count - 1).end(), collection.end()) >= 0;
        out.append(layout.text().charAt(collection.start()));
        append(tail(-1));
        boolean first = true;
        for (Step step : steps) {
            if (step instanceof Step.Drop drop) {
                int index = drop.index();
                List<String> comments = layout.comments(leadStart(index), leadStart(index + 1));
                comments.forEach(comment -> append(newLine + comment));
                continue;
            }
            int index = step instanceof Step.Keep keep ? keep.index() : step instanceof Step.Change c ? c.index() : -1;
            String lead = index < 0 ? separator : lead(index);
            if (lead.isBlank() && first != (index == 0)) {
                lead = first && lead(0).isBlank() ? lead(0) : separator;
            }
            append(lead);
            member(step, index);
            out.append(--left > 0 || trailingComma ? "," : "");
            append(index < 0 ? "" : tail(index));
            first = false;
        }
        append(lead(count));
        endComment();
        return out.append(layout.text().charAt(collection.end() - 1)).toString();
    }

    private void member(Step step, int index) {
        endComment();
        if (step instanceof Step.Add add) {
            out.append(collection.isMap() ? YamlWriter.flow(add.key(), json) + ": " : "");
            out.append(YamlWriter.flow(add.value(), json));
        } else if (step instanceof Step.Change change) {
            Syntax value = value(index);
            if (value.isOmitted() && collection.isMap()) {
                out.append(
                        layout.text(),
                        start(index),
                        collection.children().get(2 * index).end());
                out.append(": ");
            } else {
                out.append(layout.text(), start(index), value.start());
            }
            out.append(changed(value, change.before(), change.after()));
        } else {
            out.append(layout.text(), start(index), value(index).end());
        }
    }

    private String changed(Syntax value, @Nullable Object before, Object after) {
        List<Step> steps = isBracketed(value, layout) ? Steps.between(value, before, after, schema) : List.of();
        if (!steps.isEmpty()) {
            return new FlowEditor(layout, schema, value, json).apply(steps);
        }
        StringBuilder text = new StringBuilder();
        layout.comments(value.start(), value.end()).forEach(comment -> text.append(comment + newLine));
        return text + YamlWriter.flow(after, json);
    }

    /** Appends white space and comments. */
    private void append(String filler) {
        if (inComment && !filler.startsWith("\n")) {
            if (filler.isBlank()) {
                return;
            }
            out.append(newLine);
        }
        out.append(filler);
        inComment = filler.indexOf('#', filler.lastIndexOf('\n') + 1) >= 0;
    }

    private void endComment() {
        append(inComment ? newLine : "");
    }

    /** The comment on the line where a member ends; member -1 is the opening bracket. */
    private String tail(int index) {
        return layout.comments(end(index), leadStart(index + 1)).isEmpty() ? "" : layout.trailingComment(end(index));
    }

    /** What stands before a member, or before the closing bracket, apart from the comma and the previous tail. */
    private String lead(int index) {
        int from = leadStart(index);
        StringBuilder lead = new StringBuilder(layout.text().substring(from, start(index)));
        int comma = layout.find(',', from, start(index));
        return (comma < 0 ? lead : lead.deleteCharAt(comma - from)).toString();
    }

    private int leadStart(int index) {
        int from = end(index - 1);
        int lineBreak = layout.find('\n', from, start(index));
        return lineBreak < 0 ? from : lineBreak;
    }

    private int start(int index) {
        return index == count
                ? collection.end() - 1
                : collection
                        .children()
                        .get(collection.isMap() ? 2 * index : index)
                        .start();
    }

    private int end(int index) {
        return index < 0 ? collection.start() + 1 : value(index).end();
    }

    private Syntax value(int index) {
        return collection.children().get(collection.isMap() ? 2 * index + 1 : index);
    }
}
