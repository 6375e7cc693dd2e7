package dev.repomem.benchmark;

import dev.repomem.benchmark.Measurements.Measure;
import dev.repomem.benchmark.Measurements.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Lays the measurements out: the targets first, then every figure for each size. */
final class SpeedReport {
    /** A median, with the words that name it. */
    private record Figure(String name, Measure measure, Tool tool, int size) {}

    private final Measurements measurements;
    private final List<Integer> comparedSizes;
    private final boolean byMeaning;

    /** Takes the sizes at which the peers ran too, in ascending order. */
    SpeedReport(Measurements measurements, List<Integer> comparedSizes, boolean byMeaning) {
        this.measurements = measurements;
        this.comparedSizes = comparedSizes;
        this.byMeaning = byMeaning;
    }

    String markdown() {
        StringBuilder report = new StringBuilder();
        if (!comparedSizes.isEmpty()) {
            report.append(targets(comparedSizes.get(0), comparedSizes.get(comparedSizes.size() - 1)));
        }
        for (int size : measurements.sizes()) {
            report.append(figures(size));
        }
        return report.toString();
    }

    private String targets(int smallest, int size) {
        Table table = new Table(
                "Targets at " + count(size) + " entries",
                "Medians; memory is the peak resident set.",
                List.of("Measure", "repomem", "Against", "Ratio", "At most", "Holds"));
        Figure start = new Figure("Start to tools listed", Measure.START, Tool.HYBRID, size);
        Figure hook = new Figure("Session hook", Measure.HOOK, Tool.HYBRID, size);
        Figure hybrid = new Figure("Hybrid search", Measure.SEARCH, Tool.HYBRID, size);
        Figure keywords = new Figure("Keyword-only search", Measure.SEARCH, Tool.KEYWORDS, size);
        Figure write = new Figure("Write, with its commit and similar entries", Measure.WRITE, Tool.HYBRID, size);
        Figure clone = new Figure("First keyword answer in a fresh clone", Measure.FRESH_CLONE, Tool.HYBRID, size);

        Figure reference = of(Tool.REFERENCE, start);
        Figure devkit = of(Tool.DEVKIT, start);
        ratio(table, start, median(reference).orElse(0.0) < median(devkit).orElse(0.0) ? reference : devkit, 1.0);
        ratio(table, hook, of(Tool.MULCH, hook), 0.35);
        ratio(table, hook, of(Tool.EMPTY_JVM, hook), 4);
        ratio(table, hybrid, of(Tool.REFERENCE, hybrid), 0.25);
        ratio(table, keywords, of(Tool.DEVKIT, keywords), 1.5);
        ratio(table, write, of(Tool.REFERENCE, write), 0.6);
        if (smallest < size) {
            for (Figure ours : List.of(hybrid, keywords, write)) {
                String name = "itself at " + count(smallest) + " entries";
                ratio(table, ours, new Figure(name, ours.measure(), ours.tool(), smallest), 2);
            }
        }
        ratio(table, clone, new Figure("its own start", Measure.START, Tool.HYBRID, size), 15);
        memory(table, new Figure("Server memory", Measure.PEAK_MEMORY, Tool.HYBRID, size), 300);
        memory(table, new Figure("Server memory, keywords only", Measure.PEAK_MEMORY, Tool.KEYWORDS, size), 130);
        return table.markdown();
    }

    private void ratio(Table table, Figure ours, Figure other, double limit) {
        median(ours)
                .ifPresent(value -> median(other)
                        .ifPresent(baseline -> table.add(List.of(
                                ours.name(),
                                number(value) + " ms",
                                other.name() + ": " + number(baseline) + " ms",
                                String.format(Locale.ROOT, "%.2f", value / baseline),
                                String.valueOf(limit),
                                verdict(ours, value / baseline <= limit)))));
    }

    private void memory(Table table, Figure ours, int limit) {
        median(ours)
                .ifPresent(value -> table.add(List.of(
                        ours.name(), number(value) + " MB", "", "", limit + " MB", verdict(ours, value <= limit))));
    }

    private String verdict(Figure ours, boolean holds) {
        return Table.verdict(byMeaning || ours.tool() != Tool.HYBRID, holds);
    }

    private String figures(int size) {
        List<Tool> tools = Stream.of(Tool.values())
                .filter(tool -> Stream.of(Measure.values())
                        .anyMatch(measure ->
                                measurements.summary(measure, tool, size).isPresent()))
                .toList();
        List<String> columns = new ArrayList<>(List.of("Measure", "Samples"));
        tools.forEach(tool -> columns.add(tool.title));
        Table table = new Table(count(size) + " entries", "Median, then the 95th percentile in parentheses.", columns);
        for (Measure measure : Measure.values()) {
            List<Optional<Summary>> summaries = tools.stream()
                    .map(tool -> measurements.summary(measure, tool, size))
                    .toList();
            List<String> counts = summaries.stream()
                    .flatMap(Optional::stream)
                    .map(summary -> String.valueOf(summary.count()))
                    .distinct()
                    .toList();
            if (!counts.isEmpty()) {
                List<String> cells =
                        new ArrayList<>(List.of(measure.title + ", " + measure.unit, String.join("; mulch ", counts)));
                summaries.forEach(
                        summary -> cells.add(summary.map(SpeedReport::cell).orElse("")));
                table.add(cells);
            }
        }
        return table.markdown();
    }

    private static Figure of(Tool peer, Figure ours) {
        return new Figure(peer.title, ours.measure(), peer, ours.size());
    }

    private Optional<Double> median(Figure figure) {
        return measurements
                .summary(figure.measure(), figure.tool(), figure.size())
                .map(Summary::median);
    }

    private static String cell(Summary summary) {
        return number(summary.median()) + (summary.count() > 1 ? " (" + number(summary.p95()) + ")" : "");
    }

    private static String number(double value) {
        return String.format(Locale.ROOT, value < 20 ? "%.1f" : "%,.0f", value);
    }

    private static String count(int value) {
        return String.format(Locale.ROOT, "%,d", value);
    }
}
