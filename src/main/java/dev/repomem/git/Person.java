package dev.repomem.git;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The author of a commit, where that is not whom git's settings name. */
public record Person(String name, String email) {
    private static final Pattern LINE = Pattern.compile("([^<>]*) <([^<>]*)>");

    /** Drops the characters that would break a commit's header. */
    public Person {
        name = plain(name);
        email = plain(email);
    }

    /** Reads what {@link #line} gave. */
    public static Optional<Person> parse(String line) {
        Matcher parts = LINE.matcher(line);
        return parts.matches() ? Optional.of(new Person(parts.group(1), parts.group(2))) : Optional.empty();
    }

    public String line() {
        return name + " <" + email + ">";
    }

    private static String plain(String text) {
        return text.replaceAll("[<>\\p{Cntrl}]", "").strip();
    }
}
