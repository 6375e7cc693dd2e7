package dev.repomem.yaml;

import java.util.List;

/**
 * A value and its place in the text.
 *
 * @param text a scalar's value; empty for a collection
 * @param children a list's items, or a map's keys and values in turn, repeats included
 * @param start the offset of its first character
 * @param end the offset after it; a block's includes the blank lines that follow
 */
record Syntax(Form form, String text, List<Syntax> children, int line, int start, int end) {
    enum Form {
        PLAIN,
        QUOTED,
        /** Text under {@code |} or {@code >}. */
        BLOCK,
        BLOCK_LIST,
        BLOCK_MAP,
        FLOW_LIST,
        FLOW_MAP
    }

    boolean isList() {
        return form == Form.BLOCK_LIST || form == Form.FLOW_LIST;
    }

    boolean isMap() {
        return form == Form.BLOCK_MAP || form == Form.FLOW_MAP;
    }

    boolean isFlow() {
        return form == Form.FLOW_LIST || form == Form.FLOW_MAP;
    }

    boolean isScalar() {
        return !isList() && !isMap();
    }

    boolean isOmitted() {
        return form == Form.PLAIN && text.isEmpty();
    }
}
