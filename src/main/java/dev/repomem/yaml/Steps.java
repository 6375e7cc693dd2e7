package dev.repomem.yaml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out which members of a list or map an edit must touch. */
final class Steps {
    private Steps() {}

    /** Returns the steps in the order of the result, or none if the value has to be written anew. */
    static List<Step> between(Syntax value, @Nullable Object before, Object after, Schema schema) {
        if (value.children().isEmpty() || !YamlWriter.hasMembers(after)) {
            return List.of();
        }
        if (value.isMap() && after instanceof Map<?, ?> wanted) {
            return forMap(value, before instanceof Map<?, ?> old ? old : Map.of(), wanted, schema);
        }
        if (value.isList() && after instanceof List<?> wanted) {
            // Reading may have dropped blank or repeated items, and then only the text says which item is which.
            boolean aligned = before instanceof List<?> old
                    && old.size() == value.children().size();
            List<?> spelled = value.children().stream()
                    .map(item -> item.isScalar() && !item.isOmitted() ? item.text() : item)
                    .toList();
            return forList(aligned ? (List<?>) Objects.requireNonNull(before) : spelled, wanted);
        }
        return List.of();
    }

    private static List<Step> forMap(Syntax map, Map<?, ?> before, Map<?, ?> after, Schema schema) {
        List<String> keys = new ArrayList<>();
        for (int i = 0; i < map.children().size(); i += 2) {
            String spelling = map.children().get(i).text();
            keys.add(before.containsKey(spelling) || after.containsKey(spelling) ? spelling : schema.keyFor(spelling));
        }
        Set<String> present = new HashSet<>(keys);
        Map<Integer, List<Step>> added = new HashMap<>();
        after.forEach((name, value) -> {
            String key = name.toString();
            if (!present.contains(key)) {
                added.computeIfAbsent(predecessor(key, keys, schema), index -> new ArrayList<>())
                        .add(new Step.Add(key, value));
            }
        });
        List<Step> steps = new ArrayList<>(added.getOrDefault(-1, List.of()));
        Set<String> changed = new HashSet<>();
        for (int i = 0; i < keys.size(); i++) {
            String key = keys.get(i);
            Object wanted = after.get(key);
            if (Objects.equals(before.get(key), wanted)) {
                steps.add(new Step.Keep(i));
            } else if (wanted != null && changed.add(key)) {
                steps.add(new Step.Change(i, key, before.get(key), wanted));
            } else {
                steps.add(new Step.Drop(i));
            }
            steps.addAll(added.getOrDefault(i, List.of()));
        }
        return steps;
    }

    /** Returns the index of the key that comes closest before a new one in the schema's order, or -1. */
    private static int predecessor(String key, List<String> keys, Schema schema) {
        int limit = schema.rank(key);
        int best = -1;
        int bestRank = -1;
        for (int i = 0; i < keys.size(); i++) {
            int rank = schema.rank(keys.get(i));
            if (rank <= limit && rank >= bestRank) {
                best = i;
                bestRank = rank;
            }
        }
        return best;
    }

    private static List<Step> forList(List<?> before, List<?> after) {
        Map<Object, Integer> lastBefore = lastPlaces(before);
        Map<Object, Integer> lastAfter = lastPlaces(after);
        List<Step> steps = new ArrayList<>();
        int i = 0;
        int j = 0;
        while (i < before.size() && j < after.size()) {
            Object old = before.get(i);
            Object wanted = after.get(j);
            boolean leaves = lastAfter.getOrDefault(identity(old), -1) < j;
            boolean arrives = lastBefore.getOrDefault(identity(wanted), -1) < i;
            if (identity(old).equals(identity(wanted)) || (leaves && arrives && old instanceof String)) {
                steps.add(old.equals(wanted) ? new Step.Keep(i) : new Step.Change(i, "", old, wanted));
                i++;
                j++;
            } else if (arrives && !leaves) {
                steps.add(new Step.Add("", after.get(j++)));
            } else {
                steps.add(new Step.Drop(i++));
            }
        }
        while (i < before.size()) {
            steps.add(new Step.Drop(i++));
        }
        after.subList(j, after.size()).forEach(item -> steps.add(new Step.Add("", item)));
        return steps;
    }

    private static Map<Object, Integer> lastPlaces(List<?> items) {
        Map<Object, Integer> places = new HashMap<>();
        for (int i = 0; i < items.size(); i++) {
            places.put(identity(items.get(i)), i);
        }
        return places;
    }

    /** A map in a list is known by its first value, so that its comments stay with it when the others change. */
    private static Object identity(Object item) {
        return item instanceof Map<?, ?> map && !map.isEmpty()
                ? map.values().iterator().next()
                : item;
    }
}
