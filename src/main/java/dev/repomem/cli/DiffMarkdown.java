package dev.repomem.cli;

import dev.repomem.memory.EntryChange;
import dev.repomem.system.Markdown;
import dev.repomem.system.OneLine;
import java.util.List;

/** The changes as a comment for a pull request. */
final class DiffMarkdown {
    /** What is left for titles once the fields no longer fit. */
    private static final int FOR_TITLES = 15_000;

    private DiffMarkdown() {}

    static String of(List<EntryChange> changes, String total) {
        StringBuilder page = new StringBuilder("## Memory changes\n\n" + total + "\n");
        int shown = 0;
        for (EntryChange change : changes) {
            String head = headOf(change);
            if (page.length() + head.length() > FormatOption.MARKDOWN_BUDGET) {
                break;
            }
            page.append(head);
            shown++;
            if (!change.fields().isEmpty()) {
                String block = Markdown.block("diff", String.join("\n", ChangeLines.of(change)));
                boolean fits = page.length() + block.length() <= FormatOption.MARKDOWN_BUDGET - FOR_TITLES;
                page.append('\n')
                        .append(fits ? block : "Too long to show here: see `repomem diff`.")
                        .append('\n');
            }
        }
        if (shown < changes.size()) {
            page.append("\nAnd ").append(changes.size() - shown).append(" more: see `repomem diff`.\n");
        }
        return page.toString();
    }

    private static String headOf(EntryChange change) {
        String action = change.action().word();
        StringBuilder head = new StringBuilder("\n### ")
                .append(Character.toUpperCase(action.charAt(0)))
                .append(action.substring(1))
                .append(": ")
                .append(Markdown.text(change.headline().isEmpty() ? change.id() : change.headline()))
                .append("\n\n")
                .append(Markdown.code(OneLine.of(change.id(), 120)))
                .append(" in ")
                .append(Markdown.code(change.path()))
                .append('\n');
        change.notes()
                .forEach(note -> head.append('\n').append(Markdown.text(note)).append('\n'));
        return head.toString();
    }
}
