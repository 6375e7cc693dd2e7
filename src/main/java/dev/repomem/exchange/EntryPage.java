package dev.repomem.exchange;

import dev.repomem.entry.Entry;
import dev.repomem.memory.Opened;
import dev.repomem.system.Markdown;
import dev.repomem.system.OneLine;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** One entry as a Markdown page: its fields as front matter, then its texts under headings. */
final class EntryPage {
    /** Stands in every file of an exported tree, so that a later export knows what it may replace. */
    static final String MARK = "<!-- repomem export -->";

    private static final String FENCED = "text";
    private static final Map<String, String> TITLES = Map.of("why", "Why", "apply", "How to apply");

    /** What could load, link or hide something, or reach past the text's end. */
    private static final Pattern ACTIVE = Pattern.compile("<[\\p{L}/!?]|\\][(:]|```|~~~|(?m:^ {0,3}(?:#|=+ *$|-+ *$))");

    private EntryPage() {}

    static String of(Opened opened) {
        Map<String, Object> fields = Records.of(opened);
        fields.keySet().removeAll(Set.of("content", "why", "apply", "path"));
        Entry entry = opened.entry();
        StringBuilder page = new StringBuilder("---\n" + Records.yamlOf(fields) + "---\n\n" + MARK + "\n\n");
        page.append("# ")
                .append(Markdown.text(opened.card().headline()))
                .append("\n\n")
                .append(block(entry.content()));
        if (!entry.why().isBlank()) {
            page.append("\n## ").append(TITLES.get("why")).append("\n\n").append(block(entry.why()));
        }
        if (!entry.apply().isBlank()) {
            page.append("\n## ").append(TITLES.get("apply")).append("\n\n").append(block(entry.apply()));
        }
        return page.toString();
    }

    static boolean isOurs(String text) {
        return text.startsWith(MARK + "\n") || (text.startsWith("---\n") && text.contains("\n---\n\n" + MARK + "\n"));
    }

    static void read(Source source, FrontMatter page, Harvest harvest) {
        Outline outline = new Outline(page.body());
        Outline.Section top = outline.top();
        if (page.fields().isEmpty()) {
            harvest.skip(source, 0, "it is only an index of other notes");
            return;
        }
        Map<String, Object> fields = new LinkedHashMap<>(page.fields());
        int end = top.end;
        for (int i = top.children.size() - 1; i >= 0; i--) {
            Outline.Section section = top.children.get(i);
            for (Map.Entry<String, String> title : TITLES.entrySet()) {
                if (section.title.equals(title.getValue()) && !fields.containsKey(title.getKey())) {
                    fields.put(title.getKey(), unfenced(outline.text(section.body, end)));
                    end = section.start;
                }
            }
        }
        fields.put("content", unfenced(outline.text(top.body, end)));
        Records.read(source, 0, fields, harvest);
    }

    /** Plain prose and lists stay as they are. Anything else goes into a fence that it cannot close. */
    private static String block(String text) {
        String kept = text.stripTrailing();
        boolean plain =
                !ACTIVE.matcher(kept).find() && kept.codePoints().noneMatch(c -> c != '\n' && OneLine.isHidden(c));
        return (plain ? kept : Markdown.block(FENCED, kept)) + "\n";
    }

    private static String unfenced(String block) {
        int first = block.indexOf('\n');
        int last = block.lastIndexOf('\n');
        return first < last && block.substring(0, first).equals(block.substring(last + 1) + FENCED)
                ? block.substring(first + 1, last)
                : block;
    }
}
