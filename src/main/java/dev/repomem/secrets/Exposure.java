package dev.repomem.secrets;

/**
 * What is known of who can read one remote.
 *
 * @param obstacle why nothing is known, as a clause; otherwise empty
 */
record Exposure(Level level, String obstacle) {
    /** In the order in which one piece of evidence beats another. */
    enum Level {
        PUBLIC,
        /** Readable by everybody in a company, or with an account on its forge. */
        INTERNAL,
        PRIVATE,
        UNKNOWN
    }

    static Exposure known(Level level) {
        return new Exposure(level, "");
    }

    static Exposure unknown(String obstacle) {
        return new Exposure(Level.UNKNOWN, obstacle);
    }

    Exposure and(Exposure other) {
        if (level == Level.UNKNOWN && other.level == Level.UNKNOWN) {
            return unknown(obstacle + "; " + other.obstacle);
        }
        return level.compareTo(other.level) <= 0 ? this : other;
    }
}
