package dev.repomem.exchange;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** The headings, list items and code of a Markdown text, by line. Lines count from 0, and a range excludes its end. */
final class Outline {
    private static final int DEEPEST = 40;

    /** Text from a web page can have a no-break space after the mark of a heading or an item. */
    private static final Pattern MARK_AND_NBSP = Pattern.compile("(?m)^(#{1,6}|[-*])\\u00A0");

    private static final Parser PARSER = Parser.builder()
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .maxOpenBlockParsers(DEEPEST)
            .inlineParserFactory(context -> (lines, node) -> {})
            .build();

    private final List<String> lines;
    private final Section root;
    private final BitSet code = new BitSet();
    private final BitSet filler = new BitSet();
    private final BitSet listed = new BitSet();
    private final BitSet itemStarts = new BitSet();

    /** A heading with all that lies under it. The root has level 0 and no title. */
    static final class Section {
        final int level;
        final String title;
        final int start;
        final int body;
        final List<Section> children = new ArrayList<>();
        int end;

        private Section(int level, String title, int start, int body, int end) {
            this.level = level;
            this.title = title;
            this.start = start;
            this.body = body;
            this.end = end;
        }

        /** Returns where its own text ends, before any heading below it. */
        int ownEnd() {
            return children.isEmpty() ? end : children.get(0).start;
        }
    }

    /** Takes text with LF line ends. */
    Outline(String pasted) {
        String text = MARK_AND_NBSP.matcher(pasted).replaceAll("$1 ");
        lines = List.of(text.split("\n", -1));
        root = new Section(0, "", 0, 0, lines.size());
        Node document = PARSER.parse(text);
        boolean hashes = lines.stream().anyMatch(line -> line.startsWith("## ") || line.startsWith("### "));
        Deque<Section> open = new ArrayDeque<>(List.of(root));
        for (Node block = document.getFirstChild(); block != null; block = block.getNext()) {
            if (block.getSourceSpans().isEmpty()) {
                continue;
            }
            int start = startOf(block);
            int end = endOf(block);
            if (block instanceof Heading heading) {
                // Among headings made with hash marks, dashes under a line are a rule that lacks its blank line.
                if (end - start == 1 || (end - start == 2 && (!hashes || heading.getLevel() == 1))) {
                    while (open.element().level >= heading.getLevel()) {
                        open.pop().end = start;
                    }
                    Section section =
                            new Section(heading.getLevel(), titleOf(lines.get(start)), start, end, lines.size());
                    open.element().children.add(section);
                    open.push(section);
                } else {
                    filler.set(end - 1);
                }
            } else if (block instanceof ThematicBreak || (block instanceof HtmlBlock html && isComment(html))) {
                filler.set(start, end);
            } else if (block instanceof ListBlock) {
                listed.set(start, end);
                for (Node item = block.getFirstChild(); item != null; item = item.getNext()) {
                    itemStarts.set(item.getSourceSpans().isEmpty() ? start : startOf(item));
                }
            }
            markCode(block);
        }
    }

    Section root() {
        return root;
    }

    /** Returns the section of the document's title, if one heading holds all the others, or else the root. */
    Section top() {
        return root.children.size() == 1
                        && root.children.get(0).level == 1
                        && text(0, root.ownEnd()).isEmpty()
                ? root.children.get(0)
                : root;
    }

    String line(int index) {
        return lines.get(index);
    }

    boolean isCode(int line) {
        return code.get(line);
    }

    boolean isListed(int line) {
        return listed.get(line);
    }

    /** Tells whether a line is blank, a rule or a comment. */
    boolean isFiller(int line) {
        return filler.get(line) || lines.get(line).isBlank();
    }

    /** Returns the first lines of the outermost list items in a range. */
    List<Integer> items(int from, int to) {
        return IntStream.range(from, to).filter(itemStarts::get).boxed().toList();
    }

    /** Returns a range's text, without the filler at its ends. */
    String text(int from, int to) {
        int start = from;
        int end = to;
        while (start < end && isFiller(start)) {
            start++;
        }
        while (end > start && isFiller(end - 1)) {
            end--;
        }
        return String.join("\n", lines.subList(start, end)).stripTrailing();
    }

    private void markCode(Node block) {
        if ((block instanceof FencedCodeBlock || block instanceof IndentedCodeBlock)
                && !block.getSourceSpans().isEmpty()) {
            code.set(startOf(block), endOf(block));
        }
        for (Node child = block.getFirstChild(); child != null; child = child.getNext()) {
            markCode(child);
        }
    }

    private static boolean isComment(HtmlBlock html) {
        String text = html.getLiteral().strip();
        return text.startsWith("<!--") && text.indexOf("-->") == text.length() - 3;
    }

    private static String titleOf(String line) {
        String title = line.replace('\u00A0', ' ').strip();
        int start = 0;
        int end = title.length();
        while (start < end && title.charAt(start) == '#') {
            start++;
        }
        while (end > start && title.charAt(end - 1) == '#') {
            end--;
        }
        // The mark in "C#" closes nothing.
        return title.substring(start, end > 0 && title.charAt(end - 1) == ' ' ? end : title.length())
                .strip();
    }

    private static int startOf(Node block) {
        return block.getSourceSpans().get(0).getLineIndex();
    }

    private static int endOf(Node block) {
        List<SourceSpan> spans = block.getSourceSpans();
        return spans.get(spans.size() - 1).getLineIndex() + 1;
    }
}
