package dev.repomem.yaml;

import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Puts a parser's failure in our own words, because its messages are in jargon and quote the file. */
final class SyntaxErrors {
    static final String ALIAS = "a value that starts with '*' or '&' needs quotes; YAML aliases are not supported";
    static final String TAG = "a value that starts with '!' needs quotes; YAML tags are not supported";
    private static final String NO_BREAK_SPACE =
            "a no-break space stands where YAML needs an ordinary one; type it again";

    private SyntaxErrors() {}

    static YamlException explain(Exception failure, String text, Mark reached) {
        if (!(failure.getCause() instanceof MarkedYAMLException marked)) {
            return at(
                    reached,
                    text,
                    "this is not a 'key: value' line; put a value with brackets or '\\' in single quotes");
        }
        String problem = String.valueOf(marked.getProblem());
        String context = String.valueOf(marked.getContext());
        Mark found = marked.getProblemMark() != null ? marked.getProblemMark() : reached;
        Mark opened = marked.getContextMark() != null ? marked.getContextMark() : found;
        if (text.startsWith("```", found.getIndex())) {
            return at(
                    found, text, "a Markdown code fence is not YAML; remove it, or put the text in a block under '|'");
        } else if (hasNoBreakSpace(text, opened.getIndex())) {
            return at(opened, text, NO_BREAK_SPACE);
        } else if (problem.contains("mapping values")
                && found.getLine() > 0
                && hasNoBreakSpace(text, found.getIndex() - found.getColumn() - 1)) {
            // The line above passed for text, so the parser stumbles only at the next key.
            return new YamlException(found.getLine(), NO_BREAK_SPACE);
        } else if (problem.contains("(TAB)")) {
            return at(found, text, "the line is indented with a tab; use spaces");
        } else if (context.contains("alias") || context.contains("anchor")) {
            return at(opened, text, ALIAS);
        } else if (context.contains("a tag") || problem.contains("tag handle")) {
            return at(opened, text, TAG);
        } else if (problem.contains("escape")) {
            return at(found, text, "a backslash in double quotes starts an escape; double it, or use single quotes");
        } else if (context.contains("quoted scalar")) {
            return at(opened, text, "a quote is never closed");
        } else if (context.contains("flow")) {
            return at(opened, text, "a '[' or '{' is not closed, or an item in it needs quotes, as one with '#' does");
        } else if (context.contains("block scalar")) {
            return at(
                    opened,
                    text,
                    "text after '|' or '>' starts on the next line, evenly indented; or put it in quotes");
        } else if (problem.contains("mapping values")) {
            return at(found, text, "a value with ': ' in it needs quotes, or the line is indented too far");
        } else if (context.contains("simple key")) {
            return at(opened, text, "this is not a 'key: value' line; add ': ', or indent text under its key");
        } else if (problem.contains("cannot start any token") || problem.contains("not allowed here")) {
            return at(found, text, "a value that starts with punctuation, such as '`', '@' or '-', needs quotes");
        }
        return at(found, text, "the indentation is uneven, or text follows a closing quote or bracket");
    }

    /** Text copied from a web page has them for indentation and after colons. */
    private static boolean hasNoBreakSpace(String text, int inLine) {
        String line = text.substring(text.lastIndexOf('\n', inLine - 1) + 1)
                .lines()
                .findFirst()
                .orElse("");
        return line.strip().startsWith("\u00A0") || line.startsWith(":\u00A0", line.indexOf(':'));
    }

    private static YamlException at(Mark mark, String text, String cause) {
        boolean pastLastLine = mark.getIndex() >= text.length() && mark.getLine() > 0;
        return new YamlException(pastLastLine ? mark.getLine() : mark.getLine() + 1, cause);
    }
}
