package dev.repomem.anchor;

import dev.repomem.git.CodeHistory;
import dev.repomem.git.Git;
import dev.repomem.git.WorkTree;
import dev.repomem.system.FileStamp;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/** The code as its owner has it: the work tree, committed or not. */
public final class WorkingCode implements Code {
    private static final int MOST_CANDIDATES = 2_000;
    private static final long LARGEST_CANDIDATE = 256 * 1024;

    private final WorkTree tree;

    public WorkingCode(WorkTree tree) {
        this.tree = tree;
    }

    @Override
    public Path root() {
        return tree.root();
    }

    @Override
    public String relative(String path) {
        return relative(root(), path);
    }

    @Override
    public boolean exists(String path) {
        return fileAt(path).exists();
    }

    @Override
    public boolean isFolder(String path) {
        return fileAt(path).isDirectory();
    }

    @Override
    public boolean isPlainFile(String path) {
        return isPlainFile(root(), path);
    }

    @Override
    public String sketch(String path) {
        return sketch(root(), path);
    }

    @Override
    public String sketchIfSmall(String path) {
        return fileAt(path).length() > LARGEST_CANDIDATE ? "" : sketch(path);
    }

    @Override
    public int mostCandidates() {
        return MOST_CANDIDATES;
    }

    @Override
    public long stamp(String path) {
        return FileStamp.of(root().resolve(path));
    }

    @Override
    public String version() {
        return Long.toString(tree.gitDir().resolve("HEAD").toFile().lastModified());
    }

    @Override
    public CodeHistory.Inventory inventory(Git git) throws IOException {
        return new CodeHistory(git).inventory();
    }

    @Override
    public List<String> named(List<String> names, Git git) throws IOException {
        return new CodeHistory(git).trackedNamed(names);
    }

    private File fileAt(String path) {
        return new File(root().toFile(), path);
    }

    static String relative(Path root, String path) {
        Path file;
        try {
            file = root.resolve(path.strip().replace('\\', '/')).normalize();
        } catch (InvalidPathException e) {
            throw refusal(root, path, "is not a valid path");
        }
        if (!file.startsWith(root)) {
            // An absolute path may reach the work tree through a link, as /tmp does on macOS.
            file = real(file);
        }
        if (!file.startsWith(root) || !real(file).startsWith(root) || path.startsWith("~/")) {
            throw refusal(root, path, "leaves the repository");
        }
        StringJoiner relative = new StringJoiner("/");
        root.relativize(file).forEach(name -> relative.add(name.toString()));
        return relative.length() == 0 ? "." : relative.toString();
    }

    static String sketch(Path root, String path) {
        if (!isPlainFile(root, path)) {
            return "";
        }
        try (InputStream in = Files.newInputStream(root.resolve(path))) {
            return Sketch.of(in.readNBytes(Sketch.SKETCHED_BYTES));
        } catch (IOException unreadable) {
            return "";
        }
    }

    /** Tells whether a path is a regular file, and no link leads from it out of the work tree. */
    private static boolean isPlainFile(Path root, String path) {
        return new File(root.toFile(), path).isFile()
                && real(root.resolve(path)).startsWith(root);
    }

    private static UserError refusal(Path root, String path, String cause) {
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
}
