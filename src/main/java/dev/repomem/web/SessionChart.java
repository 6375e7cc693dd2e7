package dev.repomem.web;

import dev.repomem.entry.Keyword;
import dev.repomem.entry.Outcome;
import dev.repomem.upkeep.Overview;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sessions by outcome, as stacked bars and as a table. Lengths are percentages of the plot. */
record SessionChart(
        String unit, List<Series> series, List<Bar> bars, List<Tick> levels, List<Tick> dates, List<TableRow> table) {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);
    private static final List<String> SERIES = Stream.concat(
                    Keyword.words(Outcome.class).stream(), Stream.of("unstated"))
            .toList();
    private static final double BAR_SHARE = 0.68;
    private static final int MOST_DATES = 5;

    record Series(String word, String label, String total) {}

    record Bar(Treemap.Box box, String word, String tip) {}

    record Tick(String at, String label) {}

    record TableRow(String day, List<Integer> counts) {}

    static SessionChart of(Overview overview) {
        List<Overview.Span> spans = overview.spans();
        int step =
                stepFor(spans.stream().mapToInt(Overview.Span::sessions).max().orElse(0));
        double top = 2.0 * step;
        double slot = 1.0 / spans.size();
        int every = (spans.size() + MOST_DATES - 1) / MOST_DATES;
        int[] totals = new int[SERIES.size()];
        List<Bar> bars = new ArrayList<>();
        List<Tick> dates = new ArrayList<>();
        List<TableRow> table = new ArrayList<>();
        for (int i = 0; i < spans.size(); i++) {
            Overview.Span span = spans.get(i);
            String day = DAY.format(span.start());
            List<Integer> counts = countsOf(span);
            int stacked = 0;
            for (int s = 0; s < totals.length; s++) {
                int count = counts.get(s);
                totals[s] += count;
                stacked += count;
                if (count > 0) {
                    Treemap.Box box = new Treemap.Box(
                            Wording.percent(slot * (i + (1 - BAR_SHARE) / 2)), Wording.percent(1 - stacked / top),
                            Wording.percent(slot * BAR_SHARE), Wording.percent(count / top));
                    bars.add(new Bar(box, SERIES.get(s), day + ": " + count + " " + SERIES.get(s)));
                }
            }
            if ((spans.size() - 1 - i) % every == 0) {
                dates.add(new Tick(Wording.percent(slot * (i + 0.5)), day));
            }
            if (stacked > 0) {
                table.add(new TableRow(day, counts));
            }
        }
        return new SessionChart(
                overview.spanDays() == 1 ? "day" : "week",
                IntStream.range(0, totals.length)
                        .mapToObj(s ->
                                new Series(SERIES.get(s), Wording.capital(SERIES.get(s)), Wording.number(totals[s])))
                        .toList(),
                bars,
                IntStream.rangeClosed(0, 2)
                        .mapToObj(level ->
                                new Tick(Wording.percent(1 - level / 2.0), Wording.number((long) level * step)))
                        .toList(),
                dates,
                table);
    }

    private static List<Integer> countsOf(Overview.Span span) {
        return Stream.concat(
                        Arrays.stream(Outcome.values())
                                .map(outcome -> span.outcomes().getOrDefault(outcome, 0)),
                        Stream.of(span.unstated()))
                .toList();
    }

    /** Returns a round number that is at least half of the highest bar. */
    private static int stepFor(int highest) {
        int half = Math.max(1, (highest + 1) / 2);
        int unit = (int) Math.pow(10, Math.floor(Math.log10(half)));
        return (half + unit - 1) / unit * unit;
    }
}
