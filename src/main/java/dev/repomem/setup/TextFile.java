package dev.repomem.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.DurableFiles;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * A project's or a person's text file. A missing file reads as empty. A project's links may have arrived by a pull, so
 * they are followed only as far as its own files; a person's are followed anywhere.
 *
 * @param name what to call it in a message
 * @param root the project's root, or the person's folder that it is under
 */
record TextFile(String name, Path root, String path, boolean personal) {
    /** Claude Code keeps its history of all projects in the file that names a person's servers. */
    private static final int MOST_MIB = 64;

    /** A file stands where a folder is needed, which is one fault however many files belong below it. */
    static final class Blocked extends IOException {
        private Blocked(Path file) {
            super(file.getFileName() + " is a file, where a folder is needed");
        }
    }

    static TextFile inProject(Path root, String path) {
        return new TextFile(path, root, path, false);
    }

    String read() throws IOException {
        Path file = locate();
        if (!Files.exists(file)) {
            Path above = ProjectFolder.nearestExisting(file);
            if (!Files.isDirectory(above)) {
                throw new Blocked(above);
            }
            return "";
        }
        if (!Files.isRegularFile(file)) {
            throw new IOException("it is not a regular file");
        }
        if (Files.size(file) > MOST_MIB << 20) {
            throw new IOException("it is over the limit of " + MOST_MIB + " MiB");
        }
        try {
            return Files.readString(file);
        } catch (CharacterCodingException e) {
            throw new IOException("it is not UTF-8 text", e);
        }
    }

    /** Gives the file this text, unless it has it. Its permissions stay, and so does a link that leads to it. */
    void write(String text, Changes changes) throws IOException {
        Path file = locate();
        boolean isNew = !Files.exists(file);
        boolean script = text.startsWith("#!");
        if (!read().equals(text) || (script && !Files.isExecutable(file))) {
            changes.make(file, isNew ? "created" : "updated", () -> {
                DurableFiles.write(file, text.getBytes(UTF_8));
                if (script) {
                    UserCommand.makeExecutable(file);
                } else if (isNew && personal) {
                    // The host may go on to keep keys in it.
                    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
                }
            });
        }
    }

    /** Removes the file, and the folders that this leaves empty. */
    void delete(Changes changes) throws IOException {
        Path file = root.resolve(path);
        changes.make(locate(), "removed", () -> {
            Files.delete(file);
            Path folder = DurableFiles.folderOf(file);
            while (!folder.equals(root)
                    && !Files.isSymbolicLink(folder)
                    && folder.toFile().delete()) {
                folder = DurableFiles.folderOf(folder);
            }
        });
    }

    boolean exists() {
        return Files.exists(root.resolve(path));
    }

    boolean isLink() {
        return Files.isSymbolicLink(root.resolve(path));
    }

    /** Returns where the path really leads. */
    Path locate() throws IOException {
        Path realRoot = ProjectFolder.realPath(root);
        Path file;
        try {
            file = ProjectFolder.realPath(realRoot.resolve(path));
        } catch (NoSuchFileException e) {
            throw new IOException("it is behind a symbolic link that leads nowhere", e);
        }
        if (!personal && (!file.startsWith(realRoot) || file.startsWith(realRoot.resolve(".git")))) {
            throw new IOException("it is behind a symbolic link that leaves the project's files");
        }
        return file;
    }
}
