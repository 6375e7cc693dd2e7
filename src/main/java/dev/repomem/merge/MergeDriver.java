package dev.repomem.merge;

import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryFields;
import dev.repomem.entry.EntryReader;
import dev.repomem.entry.Limits;
import dev.repomem.entry.Reading;
import dev.repomem.git.PlainMerge;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Layout;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import dev.repomem.yaml.YamlException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One merge that git asks for. The three files are git's temporary copies, and the result replaces {@code ours}.
 *
 * @param path the file's place in the repository, whose stem is the id of an entry that has none
 */
public record MergeDriver(Path base, Path ours, Path theirs, String path, int markerSize) {
    /** Git's default, and the least that is read as a marker. */
    public static final int SHORTEST_MARKER = 7;

    private static final int LONGEST_MARKER = 200;

    public MergeDriver {
        markerSize = Math.min(Math.max(markerSize, SHORTEST_MARKER), LONGEST_MARKER);
    }

    /** Returns nothing after a clean merge, and otherwise one line on what is in conflict and how to settle it. */
    public Optional<String> run(Environment environment) throws IOException {
        byte[] old = read(base);
        byte[] left = read(ours);
        byte[] right = read(theirs);
        List<Entry> bases = Ancestor.of(EntryReader.read(old, path));
        if ((old.length > 0 && bases.isEmpty())
                || !(EntryReader.read(left, path) instanceof Reading.Readable ourSide)
                || !(EntryReader.read(right, path) instanceof Reading.Readable theirSide)) {
            return byLine(environment);
        }
        MergedFile file = new MergedFile(old, left, right, path, markerSize);
        try {
            return ourSide.entry().id().equals(theirSide.entry().id())
                    ? byField(file, bases, ourSide.entry(), theirSide.entry())
                    : Optional.of(keepApart(file, bases, ourSide.entry(), theirSide.entry()));
        } catch (UserError | YamlException cannotBeSpelled) {
            return byLine(environment);
        }
    }

    /**
     * Merges two common commits into the base of a merge to come. Nobody settles its conflicts, so they stay in the file,
     * and either side may hold some already.
     */
    public void makeAncestor(Environment environment) throws IOException {
        byte[] old = read(base);
        byte[] left = read(ours);
        byte[] right = read(theirs);
        List<Entry> bases = Ancestor.of(EntryReader.read(old, path));
        List<Entry> ourSides = Ancestor.of(EntryReader.read(left, path));
        List<Entry> theirSides = Ancestor.of(EntryReader.read(right, path));
        long ids = Stream.concat(ourSides.stream(), theirSides.stream())
                .map(Entry::id)
                .distinct()
                .count();
        if (ourSides.isEmpty() || theirSides.isEmpty() || ids > 1) {
            PlainMerge.into(ours, base, theirs, markerSize, environment);
            return;
        }
        Entry ourWay = new FieldMerge(bases, ourSides.get(0), theirSides.get(0), FieldMerge.Winner.OURS).result();
        Entry theirWay = new FieldMerge(bases, last(ourSides), last(theirSides), FieldMerge.Winner.THEIRS).result();
        try {
            DurableFiles.write(ours, new MergedFile(old, left, right, path, markerSize).of(ourWay, theirWay));
        } catch (UserError | YamlException cannotBeSpelled) {
            PlainMerge.into(ours, base, theirs, markerSize, environment);
        }
    }

    private static Entry last(List<Entry> entries) {
        return entries.get(entries.size() - 1);
    }

    private Optional<String> byField(MergedFile file, List<Entry> bases, Entry left, Entry right)
            throws IOException, YamlException {
        Entry ourWay = new FieldMerge(bases, left, right, FieldMerge.Winner.OURS).result();
        Entry theirWay = new FieldMerge(bases, left, right, FieldMerge.Winner.THEIRS).result();
        DurableFiles.write(ours, file.of(ourWay, theirWay));
        return ourWay.equals(theirWay)
                ? Optional.empty()
                : Optional.of(said("the sides differ in " + differences(ourWay, theirWay) + ". " + howToSettle(left)));
    }

    /** Git takes a deleted entry and a similar new one for a renamed file, and would apply edits of one to the other. */
    private String keepApart(MergedFile file, List<Entry> bases, Entry left, Entry right)
            throws IOException, YamlException {
        Entry old = bases.isEmpty() ? right : bases.get(0);
        boolean oursIsOld = old.id().equals(left.id());
        boolean bothAreNew = !oursIsOld && !old.id().equals(right.id());
        if (bothAreNew && !(isRenumbered(old, left) && isRenumbered(old, right))) {
            // Git writes a result with markers over both new files, but keeps each as it is if ours comes back
            // untouched.
            return said("each side replaced this entry with another, " + left.id() + " and " + right.id()
                    + ". To keep both, run `git add " + Layout.ENTRIES + "`.");
        }
        // The file has the new entry's name, and an update settles on the first side's id.
        DurableFiles.write(ours, oursIsOld ? file.theirsThenOurs() : file.oursThenTheirs());
        return said("the sides are different entries, " + left.id() + " and " + right.id() + ". "
                + howToSettle(oursIsOld ? right : left));
    }

    private static boolean isRenumbered(Entry old, Entry side) {
        return side.toBuilder().id(old.id()).build().equals(old);
    }

    private Optional<String> byLine(Environment environment) throws IOException {
        return PlainMerge.into(ours, base, theirs, markerSize, environment)
                ? Optional.empty()
                : Optional.of(said("it could be merged only by line. Edit the file, then `git add` it."));
    }

    private static String differences(Entry one, Entry other) {
        Map<String, Object> left = EntryFields.of(one);
        Map<String, Object> right = EntryFields.of(other);
        return Stream.concat(left.keySet().stream(), right.keySet().stream())
                .distinct()
                .filter(key -> !Objects.equals(left.get(key), right.get(key)))
                .collect(Collectors.joining(", "));
    }

    private static String howToSettle(Entry entry) {
        return "`repomem get " + entry.id() + "` shows both; settle it with `repomem update`, then `git add` the file.";
    }

    private String said(String what) {
        return Masks.hide(OneLine.of("repomem: conflict in " + path + ": " + what, 1_000));
    }

    /** Reads enough of a file to tell that it is too large for an entry. */
    private static byte[] read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new UserError(OneLine.of(file.toString()) + " is not a file")
                    .withHint("Give the base, our version and theirs, as git does.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(Limits.FILE_BYTES + 1);
        }
    }
}
