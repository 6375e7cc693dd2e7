package dev.repomem.web;

import java.util.ArrayList;
import java.util.List;

/** Divides a rectangle by weights, into boxes that are as near to square as a greedy choice of rows makes them. */
final class Treemap {

    /** Each length is a percentage of the whole, so that the map stretches and its text does not. */
    record Box(String x, String y, String width, String height) {}

    private Treemap() {}

    /** Returns a box for each weight. Takes positive weights, the largest first, and the width of the whole over its height. */
    static List<Box> of(List<Integer> weights, double aspect) {
        double total = weights.stream().mapToDouble(weight -> weight).sum();
        List<Double> areas =
                weights.stream().map(weight -> weight * aspect / total).toList();
        List<Box> boxes = new ArrayList<>();
        double left = 0;
        double top = 0;
        while (boxes.size() < areas.size()) {
            boolean column = aspect - left >= 1 - top;
            double side = column ? 1 - top : aspect - left;
            int from = boxes.size();
            int to = from + 1;
            while (to < areas.size()
                    && worst(areas.subList(from, to + 1), side) <= worst(areas.subList(from, to), side)) {
                to++;
            }
            double thickness = sum(areas.subList(from, to)) / side;
            double along = 0;
            for (double area : areas.subList(from, to)) {
                double length = area / thickness;
                boxes.add(
                        column
                                ? box(left, top + along, thickness, length, aspect)
                                : box(left + along, top, length, thickness, aspect));
                along += length;
            }
            left += column ? thickness : 0;
            top += column ? 0 : thickness;
        }
        return boxes;
    }

    /** Returns how far from square the worst box of a row is. */
    private static double worst(List<Double> row, double side) {
        double thickness = sum(row) / side;
        double square = thickness * thickness;
        return Math.max(row.get(0) / square, square / row.get(row.size() - 1));
    }

    private static double sum(List<Double> areas) {
        return areas.stream().mapToDouble(area -> area).sum();
    }

    private static Box box(double x, double y, double width, double height, double aspect) {
        return new Box(
                Wording.percent(x / aspect),
                Wording.percent(y),
                Wording.percent(width / aspect),
                Wording.percent(height));
    }
}
