package dev.repomem.entry;

import dev.repomem.system.UserError;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads dates as people and their tools spell them. */
public final class Dates {
    private static final int LONGEST = 80;
    private static final String OWN_SHAPE = "0000-00-00T00:00:00Z";

    private Dates() {}

    /**
     * Reads a date with an optional time. Without a time it is midnight, and without a zone UTC.
     *
     * @throws UserError if the text is no date, or could be two; the message does not quote it
     */
    public static Instant parse(String text) {
        try {
            if (hasOwnShape(text)) {
                return LocalDateTime.of(
                                Integer.parseInt(text, 0, 4, 10),
                                Integer.parseInt(text, 5, 7, 10),
                                Integer.parseInt(text, 8, 10, 10),
                                Integer.parseInt(text, 11, 13, 10),
                                Integer.parseInt(text, 14, 16, 10),
                                Integer.parseInt(text, 17, 19, 10))
                        .toInstant(ZoneOffset.UTC);
            }
            if (text.length() > LONGEST) {
                throw unknown();
            }
            return Spellings.parse(text.replaceAll("[\\s\\p{Z}]+", " ").strip().toLowerCase(Locale.ROOT));
        } catch (DateTimeException e) {
            throw error("There is no such day or time");
        }
    }

    private static boolean hasOwnShape(String text) {
        boolean same = text.length() == OWN_SHAPE.length();
        for (int i = 0; same && i < text.length(); i++) {
            char c = text.charAt(i);
            same = OWN_SHAPE.charAt(i) == (c >= '0' && c <= '9' ? '0' : c);
        }
        return same;
    }

    private static UserError unknown() {
        return error("The date is not in a known form");
    }

    private static UserError error(String problem) {
        return new UserError(problem).withHint("Write it as 2026-12-25 or 2026-12-25T09:30:00Z.");
    }

    /** Apart, so that reading our own files compiles none of these patterns. */
    private static final class Spellings {
        private static final Pattern EPOCH = Pattern.compile("\\d{10}|\\d{13}");
        private static final Pattern COMPACT = Pattern.compile("^(\\d{4})(\\d\\d)(\\d\\d)(?=$|[t ])");
        private static final Pattern COMPACT_TIME = Pattern.compile("(?<=\\dt)(\\d\\d)(\\d\\d)(\\d\\d)");
        private static final Pattern TIME = Pattern.compile(
                "(?:t|,? at |,? )(\\d\\d?):(\\d\\d)" + "(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?(?: ?([ap])\\.?m\\.?)?");
        private static final Pattern ZONE = Pattern.compile(
                "^ ?(?:z|utc|gmt)(?![-+])|(?:^ ?| )(?:utc|gmt)?([-+])(\\d\\d?)(?::?(\\d\\d))?(?: \\([a-z ]+\\))?$");
        private static final Pattern WEEKDAY = Pattern.compile("^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? ");
        private static final Pattern YEAR_FIRST =
                Pattern.compile("(\\d{4})[-/.年 ] ?(\\d\\d?|[a-z]+)[-/.月 ] ?(\\d\\d?)[.日]?");
        private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)([-/.]) ?(\\d\\d?)\\2 ?(\\d{4})");
        private static final Pattern DAY_MONTH =
                Pattern.compile("(\\d\\d?)(?:st|nd|rd|th|\\.)?(?: of)?[- /]?([a-z]+)\\.?,?[- /]?(\\d{4})");
        private static final Pattern MONTH_DAY =
                Pattern.compile("([a-z]+)\\.?[- ](\\d\\d?)(?:st|nd|rd|th)?,?[- ](\\d{4})");

        static Instant parse(String spelled) {
            if (EPOCH.matcher(spelled).matches()) {
                return Instant.ofEpochMilli(Long.parseLong(spelled) * (spelled.length() == 10 ? 1000 : 1));
            }
            String text = COMPACT.matcher(spelled).replaceFirst("$1-$2-$3");
            text = COMPACT_TIME.matcher(text).replaceFirst("$1:$2:$3");
            text = WEEKDAY.matcher(text).replaceFirst("");
            Matcher time = TIME.matcher(text);
            if (!time.find()) {
                return day(text).atStartOfDay().toInstant(ZoneOffset.UTC);
            }
            // git and date(1) put the year after the time, one before the zone and one after it.
            String rest = text.substring(time.end());
            Matcher zone = ZONE.matcher(rest);
            ZoneOffset offset = ZoneOffset.UTC;
            if (zone.find()) {
                int sign = "-".equals(zone.group(1)) ? -1 : 1;
                offset = ZoneOffset.ofHoursMinutes(sign * number(zone, 2), sign * number(zone, 3));
                rest = zone.replaceFirst("");
            }
            return day(text.substring(0, time.start()) + rest)
                    .atTime(timeOf(time))
                    .toInstant(offset);
        }

        private static LocalTime timeOf(Matcher time) {
            int hour = number(time, 1);
            if (time.group(5) != null && hour <= 12) {
                hour = hour % 12 + (time.group(5).equals("p") ? 12 : 0);
            }
            int nanos = time.group(4) == null ? 0 : Integer.parseInt((time.group(4) + "00000000").substring(0, 9));
            return LocalTime.of(hour, number(time, 2), number(time, 3), nanos);
        }

        private static LocalDate day(String text) {
            Matcher date = YEAR_FIRST.matcher(text);
            if (date.matches()) {
                return LocalDate.of(number(date, 1), month(date.group(2)), number(date, 3));
            }
            if (date.usePattern(DAY_MONTH).matches()) {
                return LocalDate.of(number(date, 3), month(date.group(2)), number(date, 1));
            }
            if (date.usePattern(MONTH_DAY).matches()) {
                return LocalDate.of(number(date, 3), month(date.group(1)), number(date, 2));
            }
            if (!date.usePattern(YEAR_LAST).matches()) {
                throw unknown();
            }
            int first = number(date, 1);
            int second = number(date, 3);
            if (first != second && first <= 12 && second <= 12) {
                throw error("The date is ambiguous: either its day or its month could come first");
            }
            return LocalDate.of(number(date, 4), Math.min(first, second), Math.max(first, second));
        }

        private static Month month(String word) {
            if (Character.isDigit(word.charAt(0))) {
                return Month.of(Integer.parseInt(word));
            }
            for (Month month : Month.values()) {
                if (word.length() >= 3 && month.name().regionMatches(true, 0, word, 0, word.length())) {
                    return month;
                }
            }
            throw unknown();
        }

        private static int number(Matcher matcher, int group) {
            return matcher.group(group) == null ? 0 : Integer.parseInt(matcher.group(group));
        }
    }
}
