package dev.repomem.exchange;

import dev.repomem.entry.Scope;
import dev.repomem.memory.Intake;
import dev.repomem.secrets.Verdict;
import dev.repomem.system.OneLine;
import dev.repomem.system.Plural;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Tells a person what an import did, or would do. */
public final class ImportText {
    private ImportText() {}

    /** Returns the lines on each file, on all that was left out, and the totals. */
    public static List<String> of(Importer.Report report, boolean dryRun) {
        Map<String, List<Importer.Item>> byFile = new LinkedHashMap<>();
        report.items()
                .forEach(item -> byFile.computeIfAbsent(item.file(), file -> new ArrayList<>())
                        .add(item));
        List<String> lines = new ArrayList<>();
        byFile.forEach((file, items) -> {
            lines.add(file + " (" + items.get(0).format().label() + "): " + counts(items));
            for (Importer.Item item : items) {
                if (dryRun && item.result().ruling().isPresent()) {
                    lines.add((item.result().fate() == Intake.Fate.ADDED ? "  + " : "  ~ ")
                            + item.result().detail()
                            + scopeOf(item));
                }
                remarksOn(item)
                        .forEach(remark ->
                                lines.add("  " + (item.line() > 0 ? "line " + item.line() + ": " : "") + remark));
            }
        });
        report.skips().forEach(skip -> lines.add("skipped " + skip.place() + ": " + skip.why()));
        if (count(report.items(), Intake.Fate.DIFFERS) > 0) {
            lines.add("Entries that differ from their source were left as they are. --update gives them its text.");
        }
        Map<Scope, Integer> written = new EnumMap<>(Scope.class);
        report.items().stream()
                .filter(item -> item.result().ruling().isPresent())
                .forEach(item -> written.merge(item.result().scope(), 1, Integer::sum));
        written.forEach((scope, count) -> lines.add((dryRun ? "Would import " : "Imported ") + Plural.of(count, "entry")
                + " into the " + scope.word() + " scope."));
        if (written.isEmpty() && !report.items().isEmpty()) {
            lines.add("Nothing new to import.");
        }
        return lines;
    }

    private static String counts(List<Importer.Item> items) {
        StringJoiner counts = new StringJoiner(", ");
        for (Intake.Fate fate : Intake.Fate.values()) {
            long count = count(items, fate);
            if (count > 0) {
                counts.add(count
                        + switch (fate) {
                            case ADDED -> " new";
                            case UPDATED -> " updated";
                            case KNOWN -> " already there";
                            case DIFFERS -> " different";
                            case REFUSED -> " refused";
                        });
            }
        }
        List<String> scopes = items.stream().map(ImportText::scopeOf).distinct().toList();
        return counts + (scopes.size() == 1 ? scopes.get(0) : "");
    }

    private static List<String> remarksOn(Importer.Item item) {
        Intake.Result result = item.result();
        List<String> remarks = new ArrayList<>();
        if (result.fate() == Intake.Fate.DIFFERS) {
            remarks.add("differs from [" + OneLine.of(result.id(), 60) + "] " + result.detail() + scopeOf(item));
        }
        result.ruling().ifPresent(ruling -> {
            String why = ruling.verdict().map(Verdict::reason).orElse("");
            if (!ruling.redacted().isEmpty()) {
                remarks.add("credential not kept (" + String.join(", ", ruling.redacted()) + "): " + why
                        + "; the rest is saved");
            }
            if (!ruling.kept().isEmpty()) {
                remarks.add("credential kept (" + String.join(", ", ruling.kept()) + "): " + why);
            }
        });
        return remarks;
    }

    private static String scopeOf(Importer.Item item) {
        return item.result().scope() == Scope.PROJECT
                ? ""
                : " (" + item.result().scope().word() + ")";
    }

    private static long count(List<Importer.Item> items, Intake.Fate fate) {
        return items.stream().filter(item -> item.result().fate() == fate).count();
    }
}
