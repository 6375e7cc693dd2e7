package dev.repomem.web;

import java.util.List;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** An entry's Markdown as HTML. Its own HTML stays text, no image is loaded, and only web addresses become links. */
record Prose(String html) {
    private static final List<Extension> EXTENSIONS = List.of(TablesExtension.create());
    private static final Parser PARSER = Parser.builder().extensions(EXTENSIONS).build();
    private static final HtmlRenderer RENDERER = HtmlRenderer.builder()
            .extensions(EXTENSIONS)
            .escapeHtml(true)
            .sanitizeUrls(true)
            // Agents write one statement to a line.
            .softbreak("<br>\n")
            .build();
    private static final Pattern WEB = Pattern.compile("(?i)https?://.+");

    /** Parsing takes more than linear time on some texts. */
    private static final int LONGEST_PARSED = 200_000;

    static Prose of(String markdown) {
        String text = Wording.visible(markdown);
        try {
            if (text.length() <= LONGEST_PARSED) {
                Node document = PARSER.parse(text);
                document.accept(new Disarmer());
                return new Prose(RENDERER.render(document));
            }
        } catch (StackOverflowError nestedTooDeep) {
            // Shown as it is written, like a text that is too long.
        }
        FencedCodeBlock plain = new FencedCodeBlock();
        plain.setLiteral(text);
        return new Prose(RENDERER.render(plain));
    }

    private static final class Disarmer extends AbstractVisitor {
        /** Below the page's own title and the headings of its parts. */
        @Override
        public void visit(Heading heading) {
            heading.setLevel(Math.min(6, heading.getLevel() + 2));
            visitChildren(heading);
        }

        @Override
        public void visit(Link link) {
            visitChildren(link);
            if (!WEB.matcher(link.getDestination()).matches()) {
                spellOut(link, "", link.getDestination());
            }
        }

        @Override
        public void visit(Image image) {
            visitChildren(image);
            spellOut(image, "Image: ", image.getDestination());
        }

        private static void spellOut(Node node, String label, String destination) {
            node.insertBefore(new Text(label));
            while (node.getFirstChild() != null) {
                node.insertBefore(node.getFirstChild());
            }
            node.insertBefore(new Text(" "));
            node.insertBefore(new Code(destination));
            node.unlink();
        }
    }
}
