package dev.repomem.recall;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Matches paths as a {@code .gitignore} in the root would. JGit's rules compile to regular expressions, which a pulled
 * pattern could stall; here the time is at most the pattern's length times the path's.
 */
final class PathPatterns {
    private static final String ANY_FOLDERS = "**";

    private PathPatterns() {}

    /** Returns the pattern that catches a relative path, or a folder above it. A folder's own path ends in a slash. */
    static Optional<String> catching(List<String> patterns, String path) {
        List<String> names = namesIn(path);
        for (int depth = 1; depth <= names.size(); depth++) {
            boolean folder = depth < names.size() || path.endsWith("/");
            for (int i = patterns.size() - 1; i >= 0; i--) {
                String pattern = patterns.get(i).strip();
                boolean exception = pattern.startsWith("!");
                if (matches(pattern.substring(exception ? 1 : 0), names.subList(0, depth), folder)) {
                    if (exception) {
                        break;
                    }
                    return Optional.of(pattern);
                }
            }
        }
        return Optional.empty();
    }

    /** Tells whether a pattern spells out a path inside a folder. One that matches at any depth does not. */
    static boolean anyLiesIn(List<String> patterns, String folder) {
        List<String> names = namesIn(folder);
        for (String pattern : patterns) {
            List<String> parts = namesIn(pattern.strip());
            boolean rooted = (parts.size() > 1 || pattern.startsWith("/")) && !pattern.startsWith("!");
            if (rooted
                    && parts.size() > names.size()
                    && parts.subList(0, names.size()).equals(names)) {
                return true;
            }
        }
        return false;
    }

    private static boolean matches(String pattern, List<String> names, boolean folder) {
        List<String> parts = namesIn(pattern);
        if (parts.isEmpty() || (pattern.endsWith("/") && !folder)) {
            return false;
        }
        if (parts.size() == 1 && !pattern.startsWith("/") && !pattern.startsWith("./")) {
            return matchesName(parts.get(0), names.get(names.size() - 1));
        }
        if (parts.get(parts.size() - 1).equals(ANY_FOLDERS)) {
            // What lies in the folder, and not the folder itself.
            parts.add("*");
        }
        int part = 0;
        int star = -1;
        int resume = 0;
        for (int name = 0; name < names.size(); ) {
            if (part < parts.size() && parts.get(part).equals(ANY_FOLDERS)) {
                star = ++part;
                resume = name;
            } else if (part < parts.size() && matchesName(parts.get(part), names.get(name))) {
                part++;
                name++;
            } else if (star < 0) {
                return false;
            } else {
                part = star;
                name = ++resume;
            }
        }
        return part == parts.size();
    }

    private static boolean matchesName(String pattern, String name) {
        int at = 0;
        int star = -1;
        int resume = 0;
        for (int i = 0; i < name.length(); ) {
            if (pattern.startsWith("*", at)) {
                star = ++at;
                resume = i;
                continue;
            }
            int next = at < pattern.length() ? afterMatch(pattern, at, name.charAt(i)) : -1;
            if (next >= 0) {
                at = next;
                i++;
            } else if (star < 0) {
                return false;
            } else {
                at = star;
                i = ++resume;
            }
        }
        while (pattern.startsWith("*", at)) {
            at++;
        }
        return at == pattern.length();
    }

    /** Returns where the pattern goes on if its next element takes the character, or else -1. */
    private static int afterMatch(String pattern, int at, char c) {
        char first = pattern.charAt(at);
        if (first == '\\' && at + 1 < pattern.length()) {
            return pattern.charAt(at + 1) == c ? at + 2 : -1;
        }
        if (first != '[') {
            return first == '?' || first == c ? at + 1 : -1;
        }
        boolean negated = pattern.startsWith("!", at + 1) || pattern.startsWith("^", at + 1);
        int from = at + (negated ? 2 : 1);
        int end = pattern.indexOf(']', from + 1);
        boolean found = false;
        for (int i = from; i < end; ) {
            int last = i + 2 < end && pattern.charAt(i + 1) == '-' ? i + 2 : i;
            found |= c >= pattern.charAt(i) && c <= pattern.charAt(last);
            i = last + 1;
        }
        return end >= 0 && found != negated ? end + 1 : -1;
    }

    private static List<String> namesIn(String path) {
        List<String> names = new ArrayList<>();
        for (String name : path.split("/", -1)) {
            if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return names;
    }
}
