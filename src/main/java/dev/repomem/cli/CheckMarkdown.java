package dev.repomem.cli;

import dev.repomem.system.Markdown;
import dev.repomem.upkeep.Flaw;
import dev.repomem.upkeep.Inspection;
import java.util.Comparator;
import java.util.List;

/** The findings as a comment for a pull request. Errors come first, so that they are the last to be left out. */
final class CheckMarkdown {
    private CheckMarkdown() {}

    static String of(Inspection.Report report) {
        StringBuilder page = new StringBuilder("## Memory check\n\n" + report.totals() + "\n");
        List<Flaw> flaws = report.flaws().stream()
                .sorted(Comparator.comparing(flaw -> !flaw.rule().isError()))
                .toList();
        if (!flaws.isEmpty()) {
            page.append("\n| Level | File | Finding |\n|---|---|---|\n");
        }
        for (int shown = 0; shown < flaws.size(); shown++) {
            String row = rowOf(flaws.get(shown));
            if (page.length() + row.length() > FormatOption.MARKDOWN_BUDGET) {
                return page + "\nAnd " + (flaws.size() - shown) + " more: see `repomem check`.\n";
            }
            page.append(row);
        }
        return page.toString();
    }

    private static String rowOf(Flaw flaw) {
        String fingerprint =
                flaw.fingerprint().isEmpty() ? "" : " (fingerprint " + Markdown.code(flaw.fingerprint()) + ")";
        return "| " + flaw.rule().level() + " | " + Markdown.code(flaw.place()) + " | " + Markdown.text(flaw.message())
                + fingerprint + " |\n";
    }
}
