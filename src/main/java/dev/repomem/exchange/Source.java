package dev.repomem.exchange;

import java.nio.file.Path;
import java.util.Locale;

/**
 * A file's text, with LF line ends and no byte-order mark.
 *
 * @param shown its path for the person who imports
 * @param origin its path for the entries, which tells teammates nothing of this machine
 * @param named whether it was given by itself, rather than met in a folder
 */
record Source(Path path, String shown, String origin, boolean named, String text) {
    String name() {
        return String.valueOf(path.getFileName());
    }

    String stem() {
        int dot = name().lastIndexOf('.');
        return dot > 0 ? name().substring(0, dot) : name();
    }

    /** Returns the ending without its dot, in lower case. */
    String ending() {
        return name().substring(name().indexOf('.') < 0 ? name().length() : name().lastIndexOf('.') + 1)
                .toLowerCase(Locale.ROOT);
    }

    /** Tells whether one of the three nearest folders has this name. */
    boolean isIn(String folder) {
        for (int i = Math.max(0, path.getNameCount() - 4); i < path.getNameCount() - 1; i++) {
            if (path.getName(i).toString().equalsIgnoreCase(folder)) {
                return true;
            }
        }
        return false;
    }
}
