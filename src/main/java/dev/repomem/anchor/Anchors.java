package dev.repomem.anchor;

import dev.repomem.entry.Anchor;
import dev.repomem.entry.Entry;
import dev.repomem.git.Git;
import dev.repomem.git.IgnoreRules;
import dev.repomem.secrets.Detector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Makes the anchors of one work tree. */
public final class Anchors {
    private final Git git;
    private final Code code;

    public Anchors(Git git, Code code) {
        this.git = git;
        this.code = code;
    }

    /** Anchors each path to today's code, except those that are among {@code known} already. */
    public List<Anchor> of(List<String> given, List<Anchor> known) {
        // Tidying the slashes of a URL would hide its password from the gate.
        List<String> paths = given.stream()
                .map(path -> Detector.scan(path).isEmpty() ? code.relative(path) : path)
                .distinct()
                .toList();
        Set<String> shared = shared(paths);
        List<Anchor> anchors = new ArrayList<>();
        for (String path : paths) {
            anchors.add(known.stream()
                    .filter(anchor -> anchor.path().equals(path))
                    .findFirst()
                    .orElseGet(() -> new Anchor(path, shared.contains(path) ? seen(path) : "")));
        }
        return anchors;
    }

    /** Tells whether the project has a file or folder at a path, which may have been pulled from anywhere. */
    public boolean isPresent(String path) {
        return staysInside(path) && code.exists(path);
    }

    /** Gives an entry that has no files those that its text names, up to five. */
    public Entry withNamedFiles(Entry entry) {
        if (!entry.files().isEmpty()) {
            return entry;
        }

        List<Anchor> named = of(Mentions.in(textOf(entry), git, code), List.of()).stream()
                .filter(anchor -> !anchor.seen().isEmpty())
                .toList();
        return entry.toBuilder().files(named).build();
    }

    /** As {@link #withNamedFiles(Entry)} for many entries, in a few calls to git and with each file read once. */
    public List<Entry> withNamedFiles(List<Entry> entries) {
        List<List<String>> named =
                Mentions.inEach(entries.stream().map(Anchors::textOf).toList(), git, code);
        Map<String, Anchor> byPath = new HashMap<>();
        for (Anchor anchor : of(named.stream().flatMap(List::stream).distinct().toList(), List.of())) {
            if (!anchor.seen().isEmpty()) {
                byPath.put(anchor.path(), anchor);
            }
        }
        List<Entry> anchored = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            List<Anchor> files = named.get(i).stream()
                    .filter(byPath::containsKey)
                    .map(byPath::get)
                    .toList();
            anchored.add(
                    entry.files().isEmpty() ? entry.toBuilder().files(files).build() : entry);
        }
        return anchored;
    }

    private static String textOf(Entry entry) {
        return String.join("\n", entry.summary(), entry.content(), entry.why(), entry.apply());
    }

    /** Returns the sketch that a text would get. */
    public static String seen(byte[] text) {
        return Sketch.of(text);
    }

    /** Tells whether the texts of two sketches differ in substance. */
    public static boolean isRewrite(String seen, String now) {
        return Sketch.percentRewritten(seen, now) > 0;
    }

    /** Returns the drift of a file that is at {@code now} today, if its text differs in substance from a sketch. */
    public static Optional<Drift> rewrite(Path root, String path, String now, String seen) {
        int percent = staysInside(now) ? Sketch.percentRewritten(seen, WorkingCode.sketch(root, now)) : 0;
        return percent == 0 ? Optional.empty() : Optional.of(new Drift(path, now, Drift.State.CHANGED, percent));
    }

    /** Drops what a path written by hand may have at either end. */
    public static String plain(String anchor) {
        int start = anchor.startsWith("./") ? 2 : 0;
        return anchor.substring(start, Math.max(start, anchor.length() - (anchor.endsWith("/") ? 1 : 0)));
    }

    /** Tells whether a path, which may have been pulled from anywhere, names something in the work tree. */
    static boolean staysInside(String path) {
        String steps = "/" + path + "/";
        return !steps.contains("//") && !steps.contains("/../") && !steps.contains("/.git/") && path.indexOf(0) < 0;
    }

    /** Tells whether an anchored path is the other path, lies in it, or holds it. */
    public static boolean overlap(String anchored, String other) {
        String path = plain(anchored);
        return holds(path, other) || holds(other, path);
    }

    private static boolean holds(String folder, String path) {
        return path.startsWith(folder)
                && (path.length() == folder.length() || folder.endsWith("/") || path.charAt(folder.length()) == '/');
    }

    private String seen(String path) {
        return code.isFolder(path) ? Sketch.FOLDER : code.sketch(path);
    }

    /** Returns the paths that exist and are not ignored. A teammate has no others, and they may be secret. */
    private Set<String> shared(List<String> paths) {
        Set<String> shared = new HashSet<>();
        for (String path : paths) {
            if (isPresent(path) && Detector.scan(path).isEmpty()) {
                shared.add(path);
            }
        }
        try {
            shared.removeAll(shared.isEmpty() ? Set.of() : new IgnoreRules(git).ignored(shared));
        } catch (IOException inSubmodule) {
            // Git answers for none of the paths if one of them lies in a submodule.
            if (shared.size() > 1) {
                shared.removeIf(path -> shared(List.of(path)).isEmpty());
            }
        }
        return shared;
    }
}
