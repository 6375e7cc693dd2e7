package dev.repomem.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TreemapTest {
    @Test
    void eachBoxHasItsShareOfTheMapAndLiesInsideIt() {
        for (int seed = 0; seed < 50; seed++) {
            List<Integer> weights = new Random(seed)
                    .ints(1 + seed / 2, 1, 500)
                    .boxed()
                    .sorted(Comparator.reverseOrder())
                    .toList();
            double total = weights.stream().mapToInt(weight -> weight).sum();
            List<Treemap.Box> boxes = Treemap.of(weights, seed % 2 == 0 ? 1.5 : 0.3);
            for (int i = 0; i < weights.size(); i++) {
                Treemap.Box box = boxes.get(i);
                assertThat(share(box.width()) * share(box.height()))
                        .as("seed %d", seed)
                        .isCloseTo(weights.get(i) / total, within(0.001));
                assertThat(Math.max(share(box.x()) + share(box.width()), share(box.y()) + share(box.height())))
                        .as("seed %d", seed)
                        .isLessThan(1.001);
            }
        }
    }

    private static double share(String percent) {
        return Double.parseDouble(percent.replace("%", "")) / 100;
    }
}
