package dev.repomem.merge;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What one clone should hold, worked out from who had seen which change and not from any file. Each entry is a set of
 * slots, such as a line of its content or one tag, and each change gives one slot a value.
 */
final class Knowledge {
    static final String DELETED = "deleted";

    private final Map<String, Map<String, Write>> entries = new LinkedHashMap<>();
    private final Set<Write> seen = new HashSet<>();

    /** A change, known by its identity. One that a merge made chose between two others. */
    private static final class Write {
        final String value;
        final boolean byMerge;

        Write(String value, boolean byMerge) {
            this.value = value;
            this.byMerge = byMerge;
        }
    }

    /** The entries that git may stop at, and those that it must. */
    record Conflicts(Set<String> allowed, Set<String> required) {}

    void set(String id, String slot, String value) {
        put(id, slot, new Write(value, false));
    }

    List<String> living() {
        return entries.keySet().stream()
                .filter(id -> !slots(id).containsKey(DELETED))
                .toList();
    }

    /** Returns the slots that are not empty. */
    Map<String, String> values(String id) {
        Map<String, String> values = new TreeMap<>();
        slots(id).forEach((slot, write) -> values.put(slot, write.value));
        values.values().removeIf(String::isEmpty);
        return values;
    }

    Conflicts conflictsWith(Knowledge other) {
        Conflicts conflicts = new Conflicts(new HashSet<>(), new HashSet<>());
        for (String id : entries.keySet()) {
            if (deletesAChange(other, id) || other.deletesAChange(this, id)) {
                conflicts.allowed().add(id);
            }
            boolean deleted = slots(id).containsKey(DELETED) || other.slots(id).containsKey(DELETED);
            slots(id).forEach((slot, ours) -> {
                Write theirs = other.slots(id).get(slot);
                if (theirs != null
                        && isRace(other, ours, theirs)
                        && !slot.equals("confirmed")
                        && !ours.value.equals(theirs.value)) {
                    conflicts.allowed().add(id);
                    if (!deleted && !ours.byMerge && !theirs.byMerge) {
                        conflicts.required().add(id);
                    }
                }
            });
        }
        return conflicts;
    }

    /** Takes in another clone's changes. Where two raced, ours stands unless the merge has chosen theirs. */
    void learn(Knowledge other, Map<String, Map<String, String>> merged) {
        other.entries.forEach((id, slots) -> slots.forEach((slot, theirs) -> {
            Write ours = slots(id).get(slot);
            if (ours != null && isRace(other, ours, theirs)) {
                boolean taken = (ours.byMerge || theirs.byMerge)
                        && theirs.value.equals(merged.getOrDefault(id, Map.of()).get(slot));
                put(id, slot, new Write(taken ? theirs.value : ours.value, true));
            } else if (!seen.contains(theirs)) {
                put(id, slot, theirs);
            }
        }));
        seen.addAll(other.seen);
    }

    private boolean deletesAChange(Knowledge other, String id) {
        return slots(id).containsKey(DELETED)
                && other.slots(id).entrySet().stream()
                        .anyMatch(slot -> !slot.getKey().equals(DELETED) && !seen.contains(slot.getValue()));
    }

    private boolean isRace(Knowledge other, Write ours, Write theirs) {
        return !seen.contains(theirs) && !other.seen.contains(ours);
    }

    private void put(String id, String slot, Write write) {
        entries.computeIfAbsent(id, key -> new HashMap<>()).put(slot, write);
        seen.add(write);
    }

    private Map<String, Write> slots(String id) {
        return entries.getOrDefault(id, Map.of());
    }
}
