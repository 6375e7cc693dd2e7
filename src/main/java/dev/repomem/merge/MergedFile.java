package dev.repomem.merge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryReader;
import dev.repomem.entry.EntryWriter;
import dev.repomem.entry.Reading;
import dev.repomem.git.LineMerge;
import dev.repomem.yaml.Document;
import dev.repomem.yaml.Yaml;
import dev.repomem.yaml.YamlException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spells the result of a merge, with the comments and layout of both sides and the line ends of ours. */
final class MergedFile {
    private final byte[] base;
    private final byte[] ours;
    private final byte[] theirs;
    private final String name;
    private final int markerSize;

    /** The base is empty if both sides added the file. */
    MergedFile(byte[] base, byte[] ours, byte[] theirs, String name, int markerSize) {
        this.base = base;
        this.ours = ours;
        this.theirs = theirs;
        this.name = name;
        this.markerSize = markerSize;
    }

    /** Returns a file that reads as the two entries, with markers round the lines in which they differ. */
    byte[] of(Entry ourSide, Entry theirSide) throws YamlException {
        List<String> left = layoutOf(ourSide);
        List<String> right = ourSide.equals(theirSide) ? left : rewritten(bytesOf(left, "\n"), theirSide);
        List<String> lines = new ArrayList<>();
        for (LineMerge.Stretch stretch : LineMerge.between(left, right)) {
            lines.addAll(
                    stretch.isAgreed() ? stretch.ours() : marked("ours", stretch.ours(), "theirs", stretch.theirs()));
        }
        return bytesOf(lines, lineEnd());
    }

    /** Returns both files whole, as the sides of one conflict. */
    byte[] oursThenTheirs() throws YamlException {
        return bytesOf(marked("ours", linesOf(ours), "theirs", linesOf(theirs)), lineEnd());
    }

    byte[] theirsThenOurs() throws YamlException {
        return bytesOf(marked("theirs", linesOf(theirs), "ours", linesOf(ours)), lineEnd());
    }

    /** Once all three files hold the same values, what is left to merge by line is their comments and layout. */
    private List<String> layoutOf(Entry entry) throws YamlException {
        List<String> old = base.length == 0 ? List.of() : rewritten(base, entry);
        List<String> left = rewritten(ours, entry);
        List<String> right = rewritten(theirs, entry);
        List<String> both = new ArrayList<>();
        for (LineMerge.Stretch stretch : LineMerge.of(old, left, right)) {
            Set<String> keys = stretch.ours().stream().map(MergedFile::keyOf).collect(Collectors.toSet());
            both.addAll(stretch.ours());
            stretch.theirs().stream()
                    .filter(line -> !keys.contains(keyOf(line)))
                    .forEach(both::add);
        }
        boolean holds = EntryReader.read(bytesOf(both, "\n"), name).equals(new Reading.Readable(entry));
        List<String> body = holds ? both : left;
        // A new comment that found no place goes to the top.
        Set<String> homeless = commentsIn(left);
        homeless.addAll(commentsIn(right));
        homeless.removeAll(commentsIn(old));
        homeless.removeAll(commentsIn(body));
        return Stream.concat(homeless.stream(), body.stream()).toList();
    }

    private static String keyOf(String line) {
        int colon = line.indexOf(':');
        return colon < 0 || line.stripLeading().startsWith("#") ? line : line.substring(0, colon);
    }

    private static Set<String> commentsIn(List<String> lines) throws YamlException {
        return new LinkedHashSet<>(Document.parse(String.join("\n", lines)).comments());
    }

    private List<String> marked(String firstLabel, List<String> first, String secondLabel, List<String> second) {
        List<String> lines = new ArrayList<>();
        lines.add("<".repeat(markerSize) + " " + firstLabel);
        lines.addAll(first);
        lines.add("=".repeat(markerSize));
        lines.addAll(second);
        lines.add(">".repeat(markerSize) + " " + secondLabel);
        return lines;
    }

    private List<String> rewritten(byte[] file, Entry entry) throws YamlException {
        return linesOf(EntryWriter.rewrite(file, name, entry));
    }

    private String lineEnd() throws YamlException {
        return EntryWriter.lineEndOf(Yaml.decode(ours));
    }

    private static List<String> linesOf(byte[] file) throws YamlException {
        return Yaml.decode(file).lines().toList();
    }

    private static byte[] bytesOf(List<String> lines, String lineEnd) {
        return (String.join(lineEnd, lines) + lineEnd).getBytes(UTF_8);
    }
}
