package dev.repomem.benchmark;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every sample taken in a run. */
final class Measurements {
    /** A row of the report. */
    enum Measure {
        START("Start to tools listed", "ms"),
        FIRST_SEARCH("Start to first search answer", "ms"),
        FRESH_CLONE("Start to first search answer in a fresh clone", "ms"),
        HOOK("Session hook", "ms"),
        SEARCH("Search", "ms"),
        SEARCH_AFTER_PAUSE("Search after a pause of 2 s", "ms"),
        WRITE("Write", "ms"),
        SEARCH_AFTER_WRITE("Search for the entry just written", "ms"),
        PEAK_MEMORY("Peak memory", "MB"),
        FINAL_MEMORY("Final memory", "MB"),
        FRESH_CLONE_MEMORY("Peak memory in a fresh clone, until that answer", "MB");

        final String title;
        final String unit;

        Measure(String title, String unit) {
            this.title = title;
            this.unit = unit;
        }
    }

    record Summary(double median, double p95, int count) {
        /** The 95th percentile is by nearest rank: of fewer than 20 samples, the largest. */
        static Summary of(List<Double> values) {
            List<Double> sorted = values.stream().sorted().toList();
            int count = sorted.size();
            double median = (sorted.get((count - 1) / 2) + sorted.get(count / 2)) / 2;
            return new Summary(median, sorted.get((count * 95 + 99) / 100 - 1), count);
        }
    }

    private record Key(Measure measure, Tool tool, int size) {}

    private final Map<Key, List<Double>> samples = new HashMap<>();

    void add(Measure measure, Tool tool, int size, double value) {
        samples.computeIfAbsent(new Key(measure, tool, size), key -> new ArrayList<>())
                .add(value);
    }

    List<Integer> sizes() {
        return samples.keySet().stream().map(Key::size).distinct().sorted().toList();
    }

    Optional<Summary> summary(Measure measure, Tool tool, int size) {
        return Optional.ofNullable(samples.get(new Key(measure, tool, size))).map(Summary::of);
    }
}
