package dev.repomem.exchange;

import dev.repomem.entry.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The parts of a heading such as {@code L-001: [gotcha] Title (2026-04-15)}. Any of them may be empty.
 *
 * @param text the title without the others
 */
record LessonTitle(String number, List<String> categories, String text, String date, boolean obsolete) {
    private static final Pattern NUMBER = Pattern.compile(
            "\\[([A-Z]{1,5}-\\d[\\w-]{0,24})\\]|((?:L|LL|LRN|ERR|FEAT)-?\\d{2}[\\w-]{0,24}|L-\\d)(?=[:. ]|$)");
    private static final Pattern CATEGORY = Pattern.compile("\\[([\\p{L}_ -]{2,24})\\](?![(\\[])");
    private static final Pattern DATE =
            Pattern.compile("[(\\[]?(\\d{4}[-/]\\d\\d[-/]\\d\\d)(?:[ T]\\d\\d:\\d\\d(?::\\d\\d)?Z?)?[)\\]]?");
    private static final Pattern OBSOLETE = Pattern.compile("(?i)\\[(?:obsolete|deprecated|superseded)\\]");
    private static final String GAP = " :|·—–";

    static LessonTitle of(String heading) {
        Matcher obsolete = OBSOLETE.matcher(heading);
        boolean gone = obsolete.find();
        String rest = obsolete.replaceAll("").strip();
        Matcher number = NUMBER.matcher(rest);
        String id = number.lookingAt() ? number.group() : "";
        rest = tidy(rest.substring(id.length()));
        Matcher date = DATE.matcher(rest);
        String day = date.find() ? date.group(1) : "";
        if (!day.isEmpty()
                && (date.start() == 0
                        || (date.end() == rest.length() && date.group().startsWith("(")))) {
            rest = tidy(rest.substring(0, date.start()) + rest.substring(date.end()));
        }
        List<String> categories = new ArrayList<>();
        for (Matcher category = CATEGORY.matcher(rest);
                categories.size() < 4 && category.lookingAt();
                category.reset(rest)) {
            categories.add(category.group(1));
            rest = tidy(rest.substring(category.end()));
        }
        return new LessonTitle(id, categories, rest, day, gone);
    }

    static boolean startsWithDate(String text) {
        return DATE.matcher(text.startsWith("**") ? text.substring(2) : text).lookingAt();
    }

    boolean isNumbered() {
        return !number.isEmpty();
    }

    Optional<Kind> kind() {
        return Stream.of(Kind.CONVENTION, Kind.DECISION, Kind.WORKFLOW, Kind.SOLUTION)
                .filter(kind -> categories.stream().anyMatch(kind.word()::equalsIgnoreCase))
                .findFirst();
    }

    /** A dash goes only with its space, since a title may start with {@code --force}. */
    private static String tidy(String text) {
        String trimmed = Titles.trim(text, GAP);
        return trimmed.startsWith("- ") || trimmed.startsWith(". ")
                ? trimmed.substring(2).strip()
                : trimmed;
    }
}
