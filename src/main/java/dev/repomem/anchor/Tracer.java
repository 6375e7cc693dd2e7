package dev.repomem.anchor;

import dev.repomem.git.CodeHistory;
import dev.repomem.git.Git;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds where code went that is no longer at its path: by git's renames, and failing those by its sketch. */
final class Tracer {
    private static final int LONGEST_CHAIN = 20;

    private final Git git;
    private final Code code;
    private final Map<String, String> sketches = new HashMap<>();
    private @Nullable Map<String, CodeHistory.Departure> departures;
    private CodeHistory.@Nullable Inventory inventory;

    /**
     * Where the code is, or was last.
     *
     * @param state {@code MOVED}, {@code DELETED} or {@code MISSING}; null if nothing can be said
     */
    record Trace(String now, Drift.@Nullable State state) {}

    /** What it learns from git it keeps, so make one for each moment. */
    Tracer(Git git, Code code) {
        this.git = git;
        this.code = code;
    }

    Trace trace(String path, String seen) throws IOException {
        String now = path;
        boolean deleted = false;
        for (int i = 0; i < LONGEST_CHAIN && !deleted && !code.exists(now); i++) {
            String next = successorOf(now);
            if (next == null) {
                break;
            }
            deleted = next.isEmpty();
            now = deleted ? now : next;
        }
        if (code.exists(now)) {
            return new Trace(now, Drift.State.MOVED);
        }
        // A bare path that git never had may be one that is still to be made.
        if ((seen.isEmpty() && !deleted) || isOutOfSight(now)) {
            return new Trace(path, null);
        }
        // Git misses a rename that also indents every line anew, and a bare path has no sketch to find it by.
        String sought = seen.isEmpty()
                ? new CodeHistory(git).lastText(now).map(Sketch::of).orElse("")
                : seen;
        Optional<String> twin = Sketch.isTelling(sought) ? lookAlike(now, sought) : Optional.empty();
        return twin.isPresent()
                ? new Trace(twin.get(), Drift.State.MOVED)
                : new Trace(now, deleted ? Drift.State.DELETED : Drift.State.MISSING);
    }

    /** A folder goes where most of its files went. */
    private @Nullable String successorOf(String path) throws IOException {
        CodeHistory.Departure departure = departures().get(path);
        if (departure != null) {
            return departure.to();
        }
        Map<String, Integer> votes = new TreeMap<>();
        String folder = path + "/";
        departures().forEach((from, gone) -> {
            if (from.startsWith(folder)) {
                String to = gone.to();
                String rest = from.substring(path.length());
                votes.merge(to.endsWith(rest) ? to.substring(0, to.length() - rest.length()) : "", 1, Integer::sum);
            }
        });
        return votes.entrySet().stream()
                .max(Comparator.comparingInt(vote -> vote.getKey().isEmpty() ? 0 : vote.getValue()))
                .map(Map.Entry::getKey)
                .orElse(null);
    }

    /** A sparse checkout hides files, and so does a submodule that is not checked out. */
    private boolean isOutOfSight(String path) throws IOException {
        return inventory().hidden().stream().anyMatch(file -> Anchors.overlap(path, file))
                || inventory().files().stream().anyMatch(file -> isEmptyFolderAbove(file, path));
    }

    private boolean isEmptyFolderAbove(String folder, String path) {
        return path.startsWith(folder) && path.startsWith("/", folder.length()) && !code.exists(folder + "/.git");
    }

    private Optional<String> lookAlike(String path, String seen) throws IOException {
        Optional<String> twin = closest(path, inventory().files(), seen, Sketch.SAME_FILE);
        return twin.isPresent() ? twin : closest(path, heirs(path), seen, Sketch.REWRITTEN + 1);
    }

    /** Returns the files that are likely to be this one, and so may have been edited since, short of a rewrite. */
    private List<String> heirs(String path) throws IOException {
        CodeHistory.Departure departure = departures().get(path);
        if (departure != null) {
            return departure.arrivals();
        }
        List<String> namesakes = inventory().files().stream()
                .filter(file -> distance(path, file) == 0)
                .toList();
        return namesakes.size() == 1 ? namesakes : List.of();
    }

    private Optional<String> closest(String path, List<String> files, String seen, int least) {
        Optional<String> best = Optional.empty();
        int most = least - 1;
        for (String candidate : files.stream()
                .sorted(Comparator.comparingInt(file -> distance(path, file)))
                .limit(code.mostCandidates())
                .toList()) {
            int shared = Sketch.shared(seen, sketches.computeIfAbsent(candidate, code::sketchIfSmall));
            if (shared > most) {
                most = shared;
                best = Optional.of(candidate);
            }
            if (shared == Sketch.DIGITS) {
                break;
            }
        }
        return best;
    }

    /** A move keeps the name, and a rename the folder and ending. */
    private static int distance(String path, String file) {
        int slash = path.lastIndexOf('/') + 1;
        int otherSlash = file.lastIndexOf('/') + 1;
        if (file.length() - otherSlash == path.length() - slash && file.endsWith(path.substring(slash))) {
            return 0;
        }
        boolean sameFolder = slash == otherSlash && file.regionMatches(0, path, 0, slash);
        boolean sameEnding = file.endsWith(path.substring(Math.max(slash, path.lastIndexOf('.'))));
        return 1 + (sameEnding ? 0 : 2) + (sameFolder ? 0 : 1);
    }

    private CodeHistory.Inventory inventory() throws IOException {
        if (inventory == null) {
            inventory = code.inventory(git);
        }
        return inventory;
    }

    private Map<String, CodeHistory.Departure> departures() throws IOException {
        if (departures == null) {
            departures = new CodeHistory(git).departures();
        }
        return departures;
    }
}
