package dev.repomem.git;

/** Patterns for the names of branches and remotes, and for commands, in which a star is any text and all else is itself. */
public final class Wildcard {
    private Wildcard() {}

    /** Matches the whole text. It never goes back, so no pattern can stall it. */
    public static boolean matches(String pattern, String text) {
        String[] pieces = pattern.split("\\*", -1);
        if (pieces.length == 1) {
            return pattern.equals(text);
        }
        int at = text.startsWith(pieces[0]) ? pieces[0].length() : -1;
        for (int i = 1; i < pieces.length - 1 && at >= 0; i++) {
            int found = text.indexOf(pieces[i], at);
            at = found < 0 ? -1 : found + pieces[i].length();
        }
        return at >= 0 && text.substring(at).endsWith(pieces[pieces.length - 1]);
    }
}
