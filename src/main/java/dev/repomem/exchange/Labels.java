package dev.repomem.exchange;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The labelled parts of one note: {@code **Why:** …}, {@code - Tags: …}, or a heading and its text. */
final class Labels {
    static final Set<String> WHY = Set.of("why", "why it matters", "why this matters", "为什么");
    static final Set<String> APPLY = Set.of("how to apply", "how to apply it", "when to apply", "如何应用");

    private static final Pattern BOLD = Pattern.compile(
            "([-*+] +)?(?:\\*\\*|__)([^*_:：]{1,40})(?:[:：](?:\\*\\*|__)|(?:\\*\\*|__) ?[:：]|(?<=Why|Why\\?|apply|Why\\.|apply\\.)\\*\\*(?=$| [—–-] |(?<=[?.]\\*\\*) )(?: [—–-])?)");
    private static final Pattern PLAIN = Pattern.compile("([-*+] +)?(\\p{L}[\\p{L} -]{0,24})(?::(?= |$)|：)");
    private static final Pattern HEADING = Pattern.compile("(#{1,6}) +(.*)");

    /** Ends at the next part of its own rank or a higher one. Headings rank by their level. */
    private static final int PARAGRAPH = 7;

    private static final int ITEM = 8;

    private final Outline outline;
    private final List<Part> parts = new ArrayList<>();
    private final BitSet taken = new BitSet();

    /** A label, in lower case, and the text after it on its line. */
    private record Part(String label, int line, int rank, boolean bold, String rest) {}

    Labels(String text) {
        outline = new Outline(text);
        for (int i = 0; i < outline.root().end; i++) {
            if (!outline.isCode(i)) {
                partAt(outline.line(i), i).ifPresent(parts::add);
            }
        }
    }

    /** Returns the label that a line starts with, or the empty string. */
    static String labelOf(String line) {
        return partAt(line, 0).map(Part::label).orElse("");
    }

    /** Returns the first line of the first part with one of these labels, and leaves it in the text. */
    String peek(Set<String> labels) {
        return parts.stream()
                .filter(part -> labels.contains(part.label()))
                .findFirst()
                .flatMap(part -> textOf(part, endOf(part)).lines().findFirst())
                .orElse("");
    }

    /** Takes a part out of the text. A label that comes twice belongs to two things, so both then stay. */
    String take(Set<String> labels) {
        List<Part> found =
                parts.stream().filter(part -> labels.contains(part.label())).toList();
        if (found.size() != 1) {
            return "";
        }
        Part part = found.get(0);
        int end = endOf(part);
        String text = textOf(part, end);
        if (text.isEmpty() || !taken.get(part.line(), end).isEmpty()) {
            return "";
        }
        taken.set(part.line(), end);
        return text;
    }

    /** Returns the text that has not been taken. */
    String rest() {
        return IntStream.range(0, outline.root().end)
                .filter(line -> !taken.get(line))
                .mapToObj(outline::line)
                .dropWhile(String::isBlank)
                .collect(Collectors.joining("\n"))
                .stripTrailing();
    }

    private int endOf(Part part) {
        int next = parts.indexOf(part) + 1;
        for (int line = part.line() + 1; line < outline.root().end; line++) {
            String text = outline.line(line);
            Part other = next < parts.size() && parts.get(next).line() == line ? parts.get(next++) : null;
            if (other != null && ends(part, other)) {
                return line;
            }
            boolean outdented = !text.isBlank() && !Character.isWhitespace(text.charAt(0));
            if (part.rank() == ITEM
                    && outdented
                    && (!outline.isListed(line)
                            || !outline.items(line, line + 1).isEmpty())) {
                return line;
            }
        }
        return outline.root().end;
    }

    private static boolean ends(Part part, Part next) {
        boolean field = WHY.contains(next.label()) || APPLY.contains(next.label());
        // After a bold label, a plain word and a colon is only prose.
        return field || (next.rank() <= part.rank() && (next.bold() || !part.bold()));
    }

    private String textOf(Part part, int end) {
        String below = outline.text(part.line() + 1, end);
        below = part.rank() == ITEM ? below.stripIndent() : below;
        if (part.rest().isEmpty() || below.isEmpty()) {
            return part.rest() + below;
        }
        return part.rest() + (outline.line(part.line() + 1).isBlank() ? "\n\n" : "\n") + below;
    }

    private static Optional<Part> partAt(String line, int index) {
        Matcher match = HEADING.matcher(line);
        if (match.matches()) {
            return Optional.of(
                    new Part(Titles.words(match.group(2)), index, match.group(1).length(), true, ""));
        }
        boolean bold = match.usePattern(BOLD).lookingAt();
        if (!bold && !match.usePattern(PLAIN).lookingAt()) {
            return Optional.empty();
        }
        int rank = match.group(1) == null ? PARAGRAPH : ITEM;
        return Optional.of(new Part(
                Titles.words(match.group(2)),
                index,
                rank,
                bold,
                Titles.trim(line.substring(match.end()), " \t\u00A0")));
    }
}
