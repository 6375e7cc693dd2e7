package dev.repomem.anchor;

import dev.repomem.git.CodeHistory;
import dev.repomem.git.Git;
import dev.repomem.git.WorkTree;
import dev.repomem.system.FileStamp;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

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
        return Anchors.relative(root(), path);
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
        return Anchors.isPlainFile(root(), path);
    }

    @Override
    public String sketch(String path) {
        return Sketch.ofFile(root(), path);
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
}
