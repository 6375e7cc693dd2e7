package dev.repomem.system;

/** Counts things in English: "1 entry", "2 entries". */
public final class Plural {
    private Plural() {}

    public static String of(long count, String noun) {
        if (count == 1) {
            return "1 " + noun;
        }
        return count + " " + (noun.endsWith("ry") ? noun.substring(0, noun.length() - 1) + "ies" : noun + "s");
    }
}
