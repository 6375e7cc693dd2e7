package dev.repomem.memory;

import dev.repomem.entry.Limits;
import dev.repomem.git.Git;
import dev.repomem.git.IgnoreRules;
import dev.repomem.system.Causes;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Says which files of a work tree the archive may read or write: those that a commit of the repository could hold in clear. */
final class DocumentFiles implements Documents {
    private static final int MOST_FILES = 2_000;

    /** What some file system takes for one of the two folders that are not the user's to fill. */
    private static final Pattern RESERVED = Pattern.compile("(?is)(\\.git|git~1|\\.memory|memory~1)[. ]*(:.*)?");

    private final Git git;
    private final Path root;

    DocumentFiles(Git git) {
        this.git = git;
        this.root = git.tree().root();
    }

    /** Says why a path, which may have been pulled from anywhere, is unfit whatever lies there. */
    static Optional<String> flawInName(String path) {
        if (path.contains("\\")
                || !StandardCharsets.UTF_8.newEncoder().canEncode(path)
                || path.chars().anyMatch(Character::isISOControl)
                || path.matches("[A-Za-z]:.*")) {
            return Optional.of("its name is not valid on every system");
        }
        for (String step : path.split("/", -1)) {
            if (step.isEmpty() || step.equals("..") || step.equals(".")) {
                return Optional.of("it is not a plain path inside the repository");
            }
            if (RESERVED.matcher(OneLine.of(step)).matches()) {
                return Optional.of("it is in .git or .memory");
            }
        }
        return Optional.empty();
    }

    static void requireFew(String folder, int files) {
        if (files > MOST_FILES) {
            throw new UserError("'" + OneLine.of(folder, 200) + "' holds more than the limit of " + MOST_FILES
                            + " files, so nothing was archived")
                    .withHint("Name the finished documents, or a folder that holds only those.");
        }
    }

    static TextForm.Decoded decoded(byte[] bytes) {
        return TextForm.decode(bytes).orElseThrow(() -> new UserError("it is not text in UTF-8 or UTF-16"));
    }

    @Override
    public Optional<String> obstacle(String path) {
        Optional<String> flaw = flawInName(path);
        if (flaw.isPresent()) {
            return flaw;
        }
        Path file = root;
        for (String step : path.split("/", -1)) {
            file = file.resolve(step);
            if (Files.isSymbolicLink(file)) {
                return Optional.of("it is a symbolic link, or lies behind one");
            }
            if (Files.exists(file.resolve(".git"), LinkOption.NOFOLLOW_LINKS)) {
                return Optional.of("it is in a submodule, or a repository of its own");
            }
        }
        return Optional.empty();
    }

    @Override
    public Set<String> ignored(Collection<String> paths) throws IOException {
        return paths.isEmpty() ? Set.of() : new IgnoreRules(git).ignored(paths);
    }

    @Override
    public List<String> below(String folder) throws IOException {
        List<String> found = new ArrayList<>();
        Deque<String> next = new ArrayDeque<>(List.of(folder));
        while (!next.isEmpty()) {
            String current = next.remove();
            try (DirectoryStream<Path> children = Files.newDirectoryStream(root.resolve(current))) {
                for (Path child : children) {
                    String path = (current.equals(".") ? "" : current + "/") + child.getFileName();
                    (isFolder(path) ? next : found).add(path);
                    requireFew(folder, found.size() + next.size());
                }
            }
        }
        found.sort(null);
        return found;
    }

    @Override
    public boolean isFolder(String path) {
        return path.equals(".")
                || (Files.isDirectory(root.resolve(path)) && obstacle(path).isEmpty());
    }

    @Override
    public TextForm.Decoded read(String path) {
        Path file = root.resolve(path);
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new UserError(exists(path) ? "it is not a regular file" : "there is no such file");
        }
        try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
            byte[] bytes = in.readNBytes(Limits.FILE_BYTES + 1);
            if (bytes.length > Limits.FILE_BYTES) {
                throw new UserError("it is over the limit of 1 MiB for an entry");
            }
            return decoded(bytes);
        } catch (IOException e) {
            throw new UserError("it cannot be read: " + Causes.of(e));
        }
    }

    boolean exists(String path) {
        return Files.exists(root.resolve(path), LinkOption.NOFOLLOW_LINKS);
    }

    /** Makes a file without an obstacle, and its folders. It fails rather than replace one, and leaves no part of one. */
    void create(String path, byte[] bytes) throws IOException {
        Path file = root.resolve(path);
        Files.createDirectories(DurableFiles.folderOf(file));
        OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
        try (out) {
            out.write(bytes);
        } catch (IOException e) {
            Files.deleteIfExists(file);
            throw e;
        }
    }
}
