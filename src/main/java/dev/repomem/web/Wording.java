package dev.repomem.web;

import dev.repomem.system.Plural;
import dev.repomem.system.Visible;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.stream.Collectors;

/** Numbers, times and texts as the page spells them. */
final class Wording {
    private static final DateTimeFormatter DAY =
            DateTimeFormatter.ofPattern("d MMM uuuu", Locale.ENGLISH).withZone(ZoneOffset.UTC);
    private static final int DAYS_COUNTED = 30;

    /** A time for reading, and in full. */
    record When(String rough, String exact) {}

    private Wording() {}

    static When when(Instant time, Instant now) {
        Duration age = Duration.between(time, now);
        String rough;
        if (age.toMinutes() < 0 || age.toDays() > DAYS_COUNTED) {
            rough = DAY.format(time);
        } else if (age.toDays() > 0) {
            rough = Plural.of(age.toDays(), "day") + " ago";
        } else if (age.toHours() > 0) {
            rough = Plural.of(age.toHours(), "hour") + " ago";
        } else {
            rough = age.toMinutes() > 0 ? Plural.of(age.toMinutes(), "minute") + " ago" : "just now";
        }
        return new When(rough, time.truncatedTo(ChronoUnit.SECONDS).toString());
    }

    static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String count(long count, String noun) {
        return number(count)
                + Plural.of(count, noun).substring(Long.toString(count).length());
    }

    /** Returns a share from 0 to 1 as a length in SVG. */
    static String percent(double share) {
        return String.format(Locale.ROOT, "%.2f%%", share * 100);
    }

    static String capital(String text) {
        return text.isEmpty() ? "" : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** Returns a field's name as a label. */
    static String label(String field) {
        return field.equals("tags") ? "Topics" : capital(Visible.of(field).replace('_', ' '));
    }

    /** Spells out the characters that an agent would read and a person would not see. */
    static String visible(String text) {
        return text.lines().map(Visible::of).collect(Collectors.joining("\n"));
    }
}
