package dev.repomem.anchor;

import dev.repomem.entry.Anchor;
import dev.repomem.secrets.Detector;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Makes the anchors of one work tree. */
public final class Anchors {
    private static final int SKETCHED_BYTES = 1 << 20;

    private final Path root;

    /** Takes the real path of the work tree's root. */
    public Anchors(Path root) {
        this.root = root;
    }

    /** Anchors each path to today's code, except those that are among {@code known} already. */
    public List<Anchor> of(List<String> paths, List<Anchor> known) {
        List<Anchor> anchors = new ArrayList<>();
        // Tidying the slashes of a URL would hide its password from the gate.
        for (String path : paths.stream()
                .map(given -> Detector.scan(given).isEmpty() ? relative(given) : given)
                .distinct()
                .toList()) {
            anchors.add(known.stream()
                    .filter(anchor -> anchor.path().equals(path))
                    .findFirst()
                    .orElseGet(
                            () -> new Anchor(path, Detector.scan(path).isEmpty() ? sketch(root.resolve(path)) : "")));
        }
        return anchors;
    }

    /** Returns a path as an entry stores it, or throws a {@link UserError} if it leaves the repository. */
    public String relative(String path) {
        Path file;
        try {
            file = root.resolve(path.strip().replace('\\', '/')).normalize();
        } catch (InvalidPathException e) {
            throw refusal(path, "is not a valid path");
        }
        if (!file.startsWith(root)) {
            // An absolute path may reach the work tree through a link, as /tmp does on macOS.
            file = real(file);
        }
        if (!file.startsWith(root) || !real(file).startsWith(root) || path.startsWith("~/")) {
            throw refusal(path, "leaves the repository");
        }
        StringJoiner relative = new StringJoiner("/");
        root.relativize(file).forEach(name -> relative.add(name.toString()));
        return relative.length() == 0 ? "." : relative.toString();
    }

    /** Tells whether an anchored path is the other path, lies in it, or holds it. */
    public static boolean overlap(String anchored, String other) {
        return holds(anchored, other) || holds(other, anchored);
    }

    private static boolean holds(String folder, String path) {
        return path.startsWith(folder)
                && (path.length() == folder.length() || folder.endsWith("/") || path.charAt(folder.length()) == '/');
    }

    private UserError refusal(String path, String cause) {
        return new UserError("The path '" + OneLine.of(path, 200) + "' " + cause)
                .withHint("Give a file or folder relative to " + root + ".");
    }

    /** Resolves the links in as much of a path as exists. */
    private static Path real(Path file) {
        for (Path known = file; known != null; known = known.getParent()) {
            try {
                return known.toRealPath().resolve(known.relativize(file));
            } catch (IOException missing) {
                // Try its folder.
            }
        }
        return file;
    }

    private static String sketch(Path file) {
        if (!Files.isRegularFile(file)) {
            return "";
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Sketch.of(in.readNBytes(SKETCHED_BYTES));
        } catch (IOException unreadable) {
            return "";
        }
    }
}
