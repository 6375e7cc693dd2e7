package dev.repomem.recall;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Splits shell text into its simple commands, in time linear in its length. It runs and expands nothing, and makes what
 * it can of text that a shell would refuse.
 */
final class Script {
    /** How far {@code bash -c "eval '…'"} is followed. Each level reads the text once more. */
    private static final int DEEPEST_SCRIPT = 4;

    private static final int DEEPEST_BRACKET = 64;
    private static final String SUBSTITUTED = "$(…)";

    private final String text;
    private final List<Draft> finished = new ArrayList<>();
    private final Deque<Level> outer = new ArrayDeque<>();
    private final List<HereDocument> awaited = new ArrayList<>();
    private Level level = new Level('\0', false);
    private boolean hereDocumentsEnd = true;
    private int at;

    /** The fewest brackets that were open at any point since the last command. */
    private int stillOpen;

    /** What the next word is for. */
    private enum Role {
        ARGUMENT,
        OUTPUT,
        IGNORED,
        INPUT_TEXT,
        DELIMITER
    }

    private record HereDocument(String delimiter, Draft reader) {}

    private static final class Draft {
        final List<String> words = new ArrayList<>();
        final List<String> outputs = new ArrayList<>();
        String input = "";
        int brackets;
        int sharedBrackets;
    }

    /** The text inside one pair of brackets or backquotes. */
    private static final class Level {
        final char closer;
        final boolean partOfWord;
        final StringBuilder word = new StringBuilder();
        Draft draft = new Draft();
        Role role = Role.ARGUMENT;
        boolean inWord;
        boolean inQuotes;

        Level(char closer, boolean partOfWord) {
            this.closer = closer;
            this.partOfWord = partOfWord;
        }
    }

    private Script(String text) {
        this.text = text;
    }

    /** Returns the commands, with those in subshells, substitutions and scripts handed to another shell. */
    static List<SimpleCommand> commandsIn(String text) {
        List<SimpleCommand> commands = new ArrayList<>();
        collect(text, 0, commands);
        return commands;
    }

    private static void collect(String text, int depth, List<SimpleCommand> commands) {
        int base = depth * (DEEPEST_BRACKET + 1);
        for (Draft draft : new Script(text).read()) {
            SimpleCommand command =
                    new SimpleCommand(draft.words, draft.outputs, base + draft.brackets, base + draft.sharedBrackets);
            commands.add(command);
            String inner = depth < DEEPEST_SCRIPT ? command.script(draft.input) : "";
            if (!inner.isEmpty()) {
                collect(inner, depth + 1, commands);
            }
        }
    }

    private List<Draft> read() {
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (c == '\\') {
                escape();
            } else if (c == '`' && level.closer == '`') {
                close();
            } else if (c == '`') {
                open('`', true);
            } else if (c == '$' && skip("(")) {
                open(')', true);
            } else if (c == '"') {
                level.inWord = true;
                level.inQuotes = !level.inQuotes;
            } else if (level.inQuotes) {
                append(c);
            } else {
                bare(c);
            }
        }
        while (!outer.isEmpty()) {
            close();
        }
        endCommand();
        return finished;
    }

    private void bare(char c) {
        if (c == '\'') {
            singleQuoted(false);
        } else if (c == '$' && skip("'")) {
            singleQuoted(true);
        } else if (c == '#' && !level.inWord) {
            at = lineEnd(at);
        } else if (c == '<' || c == '>' || (c == '&' && skip(">"))) {
            redirection(c == '<');
        } else if (c == '(') {
            endCommand();
            open(')', false);
        } else if (c == ')' && level.closer == ')') {
            close();
        } else if (c == ';' || c == '&' || c == '|' || c == ')') {
            endCommand();
        } else if (c == '\n') {
            endCommand();
            hereDocuments();
        } else if (c == ' ' || c == '\t' || c == '\r') {
            endWord();
        } else {
            append(c);
        }
    }

    private void escape() {
        if (at == text.length() || skip("\n") || skip("\r\n")) {
            return;
        }
        char c = text.charAt(at++);
        if (level.inQuotes && "$`\"\\".indexOf(c) < 0) {
            append('\\');
        }
        append(c);
    }

    private void singleQuoted(boolean escapes) {
        level.inWord = true;
        while (at < text.length() && !skip("'")) {
            boolean escaped = escapes && at + 1 < text.length() && skip("\\");
            char c = text.charAt(at++);
            append(escaped && c == 'n' ? '\n' : c);
        }
    }

    private void redirection(boolean input) {
        if (skip("(")) {
            open(')', true);
            return;
        }
        if (level.word.length() == 1 && Character.isDigit(level.word.charAt(0))) {
            level.word.setLength(0);
            level.inWord = false;
        }
        endWord();
        if (input && skip("<<")) {
            level.role = Role.INPUT_TEXT;
        } else if (input && (skip("<-") || skip("<"))) {
            level.role = Role.DELIMITER;
        } else if (skip("&") || input) {
            level.role = Role.IGNORED;
        } else {
            at += text.startsWith(">", at) || text.startsWith("|", at) ? 1 : 0;
            level.role = Role.OUTPUT;
        }
    }

    /** One that never ends is taken for no document, as in {@code $((1 << 2))}, and none is looked for after it. */
    private void hereDocuments() {
        for (int i = 0; i < awaited.size() && hereDocumentsEnd; i++) {
            HereDocument document = awaited.get(i);
            int line = at;
            while (line < text.length()
                    && !text.substring(line, lineEnd(line)).strip().equals(document.delimiter())) {
                line = lineEnd(line) + 1;
            }
            hereDocumentsEnd = line < text.length();
            if (hereDocumentsEnd) {
                document.reader().input = text.substring(at, line);
                at = Math.min(text.length(), lineEnd(line) + 1);
            }
        }
        awaited.clear();
    }

    private void open(char closer, boolean partOfWord) {
        if (outer.size() == DEEPEST_BRACKET) {
            endCommand();
            return;
        }
        outer.push(level);
        level = new Level(closer, partOfWord);
    }

    private void close() {
        endCommand();
        boolean partOfWord = level.partOfWord;
        level = outer.pop();
        stillOpen = Math.min(stillOpen, outer.size());
        if (partOfWord) {
            level.word.append(SUBSTITUTED);
            level.inWord = true;
        }
    }

    private void append(char c) {
        level.word.append(c);
        level.inWord = true;
    }

    private void endWord() {
        if (!level.inWord) {
            return;
        }
        String word = level.word.toString();
        if (level.role == Role.ARGUMENT) {
            level.draft.words.add(word);
        } else if (level.role == Role.OUTPUT) {
            level.draft.outputs.add(word);
        } else if (level.role == Role.INPUT_TEXT) {
            level.draft.input = word;
        } else if (level.role == Role.DELIMITER) {
            awaited.add(new HereDocument(word, level.draft));
        }
        level.word.setLength(0);
        level.inWord = false;
        level.role = Role.ARGUMENT;
    }

    private void endCommand() {
        endWord();
        level.role = Role.ARGUMENT;
        if (!level.draft.words.isEmpty() || !level.draft.outputs.isEmpty()) {
            level.draft.brackets = outer.size();
            level.draft.sharedBrackets = stillOpen;
            stillOpen = outer.size();
            finished.add(level.draft);
            level.draft = new Draft();
        }
    }

    private boolean skip(String expected) {
        boolean found = text.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }

    private int lineEnd(int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? text.length() : end;
    }
}
