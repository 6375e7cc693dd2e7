package dev.repomem.secrets;

import dev.repomem.entry.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The one door to the store: it scans every text of an entry, and keeps a new value only where that is safe. */
public final class Gate {
    private Gate() {}

    /**
     * What a call wants to write.
     *
     * @param tags the entry's tags as they were given, since lower case hides some tokens and spoils all
     * @param before the entry that it is made from, if any
     */
    public record Draft(Entry entry, List<String> tags, Optional<Entry> before) {}

    public static Cleared clear(Draft draft, Destination destination) throws IOException {
        Admission admission = new Admission(destination);
        Optional<Unmasking> unmasking = draft.before().map(Unmasking::new);
        List<Texts.Part> parts = new ArrayList<>();
        Texts.Rewriter restore = part -> unmasking.map(old -> old.restore(part)).orElse(part.text());
        Texts.map(draft.entry(), draft.tags(), part -> {
            parts.add(new Texts.Part(part.field(), restore.rewrite(part), part.custom()));
            return part.text();
        });
        List<Texts.Part> partsBefore = draft.before().map(Texts::of).orElse(List.of());
        List<Secret> secretsBefore = Masks.in(partsBefore);
        List<Secret> secrets = secretsIn(parts, secretsBefore);
        if (secrets.isEmpty() && secretsBefore.isEmpty()) {
            return new Cleared(withoutStaleMark(draft), Ruling.NOTHING_FOUND, List.of(), admission);
        }

        List<Secret> admitted = new ArrayList<>();
        List<Secret> kept = new ArrayList<>();
        List<Secret> redacted = new ArrayList<>();
        Set<String> old = new HashSet<>();
        for (Secret secret : secrets) {
            if (admission.isThereAlready(secret)) {
                old.add(secret.value());
                admitted.add(secret);
            } else if (admission.admits(secret)) {
                kept.add(secret);
                admitted.add(secret);
            } else {
                redacted.add(secret);
            }
        }
        Set<String> refused = new HashSet<>(redacted.stream().map(Secret::value).toList());
        Entry entry = Texts.map(draft.entry(), draft.tags(), given -> {
            Texts.Part part = new Texts.Part(given.field(), restore.rewrite(given), given.custom());
            boolean untouched = partsBefore.contains(part);
            return Masks.hide(
                    part,
                    secrets,
                    secret -> refused.contains(secret.value())
                            || (part.isLabel() && !(untouched && old.contains(secret.value()))));
        });
        entry = withEachValueInSight(entry, admitted, parts, refused);

        Set<String> present = new HashSet<>(secrets.stream().map(Secret::value).toList());
        List<Secret> removed = new ArrayList<>();
        for (Secret secret : secretsBefore) {
            if (!present.contains(secret.value()) && admission.isThereAlready(secret)) {
                removed.add(secret);
            }
        }
        // The mark says that the gate let a value in, so a value that came by hand gets none by being left alone.
        boolean marked = !kept.isEmpty() || !draft.entry().secrets().isEmpty();
        return new Cleared(
                entry.toBuilder()
                        .secrets(marked ? Masks.kinds(admitted) : List.of())
                        .build(),
                new Ruling(Masks.kinds(kept), Masks.kinds(redacted), Masks.kinds(removed), admission.verdictIfAsked()),
                redacted,
                admission);
    }

    /** A value that the entry held stays a credential when the words that gave it away are edited out. */
    private static List<Secret> secretsIn(List<Texts.Part> parts, List<Secret> known) {
        Map<String, Secret> byValue = new LinkedHashMap<>();
        Masks.in(parts).forEach(secret -> byValue.put(secret.value(), secret));
        for (Secret secret : known) {
            if (!byValue.containsKey(secret.value()) && parts.stream().anyMatch(part -> secret.recursIn(part.text()))) {
                byValue.put(secret.value(), secret);
            }
        }
        return List.copyOf(byValue.values());
    }

    /**
     * Adds to the content each admitted value that a reader's scan would not find: one that stood only in the summary
     * or a tag, or that has lost its telling words. So it is neither lost nor shown.
     */
    private static Entry withEachValueInSight(
            Entry entry, List<Secret> admitted, List<Texts.Part> given, Set<String> refused) {
        Set<String> found = new HashSet<>(
                Masks.in(Texts.of(entry)).stream().map(Secret::value).toList());
        List<String> additions = new ArrayList<>();
        for (Secret secret : admitted) {
            if (!found.contains(secret.value())) {
                String addition = given.stream()
                        .filter(part ->
                                part.isLabel() && Masks.in(List.of(part)).contains(secret))
                        .map(part -> Masks.hide(part, List.of(), other -> refused.contains(other.value())))
                        .findFirst()
                        .orElse(secret.kind().replace('-', '_') + ": " + secret.value());
                if (!additions.contains(addition) && !entry.content().contains(addition)) {
                    additions.add(addition);
                }
            }
        }
        return additions.isEmpty()
                ? entry
                : entry.toBuilder()
                        .content(entry.content().stripTrailing() + "\n\n" + String.join("\n", additions))
                        .build();
    }

    /** A mark for a value that this release cannot find stays for as long as the content does. */
    private static Entry withoutStaleMark(Draft draft) {
        Entry entry = draft.entry();
        boolean sameContent = draft.before()
                .filter(before -> before.content().equals(entry.content()))
                .isPresent();
        return sameContent ? entry : entry.toBuilder().secrets(List.of()).build();
    }
}
