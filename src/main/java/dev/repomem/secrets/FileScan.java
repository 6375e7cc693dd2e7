package dev.repomem.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryReader;
import dev.repomem.entry.Reading;
import dev.repomem.system.Digest;
import dev.repomem.yaml.Yaml;
import dev.repomem.yaml.YamlException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The credentials in an entry's file, wherever they stand: in fields, in comments, or in a file that cannot be read. */
public final class FileScan {
    /** Each costs a pass over the file to find its line, and a person mends the first ones first anyway. */
    private static final int MOST_SIGHTINGS = 100;

    private static final int LOCATING_LENGTH = 12;

    private final String text;
    private final String name;
    private final List<Entry> entries;
    private final List<Texts.Part> parts;
    private @Nullable Set<String> values;

    /**
     * One credential.
     *
     * @param fingerprint a digest of the value and the entry's id, against which a weak value can be guessed
     */
    public record Sighting(String kind, int line, String fingerprint) {}

    public FileScan(byte[] bytes, String path) {
        String fileName = path.substring(path.lastIndexOf('/') + 1);
        text = decode(bytes);
        Reading reading = EntryReader.read(bytes, fileName);
        if (reading instanceof Reading.Readable readable) {
            entries = List.of(readable.entry());
        } else {
            entries = reading instanceof Reading.Disputed sides ? List.of(sides.ours(), sides.theirs()) : List.of();
        }
        name = entries.isEmpty() ? fileName : entries.get(0).id();
        parts = entries.stream().flatMap(entry -> Texts.of(entry).stream()).toList();
    }

    /** Tells whether the gate has let a credential into this entry. */
    public boolean isMarked() {
        return entries.stream().anyMatch(entry -> !entry.secrets().isEmpty());
    }

    /** Returns the credentials by line. A marked entry has at least one, even if this release cannot find it. */
    public List<Sighting> sightings() {
        List<Sighting> sightings = new ArrayList<>();
        Masks.in(parts).stream().limit(MOST_SIGHTINGS).forEach(secret -> sightings.add(sighting(secret)));
        List<Integer> lines = sightings.stream().map(Sighting::line).toList();
        // Quoting can make one value look like another on the same line.
        strays(List.of()).stream()
                .map(this::sighting)
                .filter(stray -> !lines.contains(stray.line()))
                .forEach(sightings::add);
        if (sightings.isEmpty() && isMarked()) {
            String kind = entries.stream()
                    .flatMap(entry -> entry.secrets().stream())
                    .findFirst()
                    .orElseThrow();
            sightings.add(sighting(new Secret(kind, "secrets:")));
        }
        sightings.sort(Comparator.comparingInt(Sighting::line));
        return sightings;
    }

    /** Tells whether the file holds a value. A short one counts only where it stands as a credential. */
    boolean holds(Secret secret) {
        if (secret.isDistinctive()) {
            return secret.recursIn(text) || parts.stream().anyMatch(part -> secret.recursIn(part.text()));
        }
        if (values == null) {
            values = Stream.concat(Masks.in(parts).stream(), strays(List.of()).stream())
                    .map(Secret::value)
                    .collect(Collectors.toSet());
        }
        return values.contains(secret.value());
    }

    /** Returns the credentials, found here or among those known, that stand in the file but in none of its fields. */
    List<Secret> strays(List<Secret> known) {
        Stream<Secret> found = Detector.scan(text).stream().map(finding -> Secret.at(finding, text));
        return Stream.concat(found, known.stream().limit(MOST_SIGHTINGS).filter(secret -> secret.recursIn(text)))
                .distinct()
                .limit(10 * MOST_SIGHTINGS)
                .filter(secret -> !isInAField(secret))
                .limit(MOST_SIGHTINGS)
                .toList();
    }

    private boolean isInAField(Secret secret) {
        String start = firstLine(secret.value());
        if (parts.stream().anyMatch(part -> part.text().contains(start))) {
            return true;
        }
        // What repomem fills in can follow a telling word by chance, but is never a credential by its form.
        return entries.stream()
                        .anyMatch(entry -> entry.id().equals(start)
                                || entry.secrets().contains(start)
                                || entry.files().stream()
                                        .anyMatch(anchor -> anchor.seen().contains(start)))
                && Detector.scan(start).isEmpty();
    }

    private Sighting sighting(Secret secret) {
        String start = firstLine(secret.value());
        int at = text.indexOf(start);
        // An escape in the file can break the value up, but seldom its first characters.
        for (int length = Math.min(start.length(), LOCATING_LENGTH); at < 0; length--) {
            at = text.indexOf(start.substring(0, length));
        }
        int line = 1 + (int) text.chars().limit(at).filter(c -> c == '\n').count();
        return new Sighting(secret.kind(), line, Digest.of(name + "\n" + secret.value()));
    }

    private static String firstLine(String value) {
        return value.lines().findFirst().orElse("").strip();
    }

    private static String decode(byte[] bytes) {
        try {
            return Yaml.decode(bytes);
        } catch (YamlException notText) {
            return new String(bytes, UTF_8);
        }
    }
}
