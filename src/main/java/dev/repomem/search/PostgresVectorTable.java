package dev.repomem.search;

import dev.repomem.memory.Comparison;
import dev.repomem.search.PostgresPassages.Cosines;
import dev.repomem.search.PostgresPassages.Distance;
import dev.repomem.search.PostgresPassages.Passage;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Translates between a view's positions and the passages in PostgreSQL, and saves those that have just been embedded. */
final class PostgresVectorTable implements VectorTable {
    private static final int DOCUMENTS_AT_ONCE = 2000;
    /** Some of the nearest passages share a document, and some are hidden or filtered out. */
    private static final int PASSAGES_FOR_A_CANDIDATE = 2;

    private final View view;
    private final PostgresPassages passages;
    private final Map<String, List<Passage>> unsaved;
    private List<Integer> gaps;

    /** Takes from the map, by key, whenever it is asked for its gaps. */
    PostgresVectorTable(View view, PostgresPassages passages, Map<String, List<Passage>> unsaved) {
        this.view = view;
        this.passages = passages;
        this.unsaved = unsaved;
        this.gaps = IntStream.range(0, view.size())
                .filter(position -> view.has(position) && !has(position))
                .boxed()
                .toList();
    }

    @Override
    public View view() {
        return view;
    }

    @Override
    public List<Integer> gaps() {
        Set<String> arrived = Set.copyOf(unsaved.keySet());
        try {
            for (int from = 0; from < gaps.size(); from += DOCUMENTS_AT_ONCE) {
                List<Integer> some = gaps.subList(from, Math.min(gaps.size(), from + DOCUMENTS_AT_ONCE));
                save(some);
                passages.look(numbers(some));
            }
        } finally {
            // What was of no use here, or could not be saved, is found in the store again when it is needed.
            unsaved.keySet().removeAll(arrived);
        }
        gaps = gaps.stream().filter(position -> !has(position)).toList();
        return gaps;
    }

    @Override
    public boolean has(int position) {
        return view.has(position) && passages.has(view.doc(position).number());
    }

    @Override
    public boolean fits(Vector vector) {
        return passages.fit(vector);
    }

    @Override
    public Comparison compare(Vector vector) {
        return new Remote(vector);
    }

    private void save(List<Integer> positions) {
        SortedMap<Integer, List<Passage>> byNumber = new TreeMap<>();
        for (int position : positions) {
            List<Passage> ready = unsaved.remove(view.doc(position).key());
            if (ready != null) {
                byNumber.put(view.doc(position).number(), ready);
            }
        }
        if (!byNumber.isEmpty()) {
            passages.add(byNumber);
        }
    }

    private int[] numbers(Collection<Integer> positions) {
        return positions.stream()
                .mapToInt(position -> view.doc(position).number())
                .toArray();
    }

    private final class Remote implements Comparison {
        /** For a document that has been removed meanwhile, in which case the answer is not confirmed. */
        private static final Cosines UNRELATED = new Cosines(0, 0);

        private final Vector vector;
        private final Set<Integer> expected = new HashSet<>();
        private final Map<Integer, Cosines> known = new HashMap<>();

        Remote(Vector vector) {
            this.vector = vector;
        }

        @Override
        public int[] candidates(int count, IntToDoubleFunction weight) {
            int most = PASSAGES_FOR_A_CANDIDATE * count;
            List<Distance> nearest = passages.nearest(vector, most);
            int[] best = best(nearest, count, weight);
            // Only this side knows the filter. If it leaves too few, every passage is ranked.
            return best.length == count || nearest.size() < most
                    ? best
                    : best(passages.nearest(vector, Integer.MAX_VALUE), count, weight);
        }

        @Override
        public void expect(int position) {
            if (has(position) && !known.containsKey(position)) {
                expected.add(position);
            }
        }

        @Override
        public float headCosine(int position) {
            return cosines(position).head();
        }

        @Override
        public float bestCosine(int position) {
            return cosines(position).best();
        }

        private int[] best(List<Distance> distances, int count, IntToDoubleFunction weight) {
            float[] agreements = new float[view.size()];
            for (Distance distance : distances) {
                int position = view.position(passages.segment(), distance.number());
                if (position >= 0 && has(position)) {
                    agreements[position] =
                            Math.max(agreements[position], 1 + vector.dimensions() - distance.differences());
                }
            }
            return Best.of(agreements, count, weight);
        }

        private Cosines cosines(int position) {
            if (!known.containsKey(position)) {
                expected.add(position);
                Map<Integer, Cosines> byNumber = passages.cosines(vector, numbers(expected));
                for (int asked : expected) {
                    known.put(asked, byNumber.getOrDefault(view.doc(asked).number(), UNRELATED));
                }
                expected.clear();
            }
            return known.getOrDefault(position, UNRELATED);
        }
    }
}
