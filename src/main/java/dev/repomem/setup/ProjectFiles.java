package dev.repomem.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.DurableFiles;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/** A project's text files, by their paths from its root. Links are followed only as far as the project's own files. */
record ProjectFiles(Path root) {
    private static final int SIZE_LIMIT = 1 << 20;

    /** Returns a file's text, or nothing if there is no such file. */
    Optional<String> read(String path) throws IOException {
        Path file = locate(path);
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        if (!Files.isRegularFile(file)) {
            throw new IOException("it is not a regular file");
        }
        if (Files.size(file) > SIZE_LIMIT) {
            throw new IOException("it is over the limit of 1 MiB");
        }
        try {
            return Optional.of(Files.readString(file));
        } catch (CharacterCodingException e) {
            throw new IOException("it is not UTF-8 text", e);
        }
    }

    /** Gives a file this text, unless it has it. Its permissions stay, and so does a link that leads to it. */
    void write(String path, String text, Changes changes) throws IOException {
        Optional<String> before = read(path);
        if (!before.equals(Optional.of(text))) {
            Path file = locate(path);
            changes.make(
                    file,
                    before.isEmpty() ? "created" : "updated",
                    () -> DurableFiles.write(file, text.getBytes(UTF_8)));
        }
    }

    /** Returns where a path really leads, which is within the project and outside its git directory. */
    Path locate(String path) throws IOException {
        Path realRoot = ProjectFolder.realPath(root);
        Path file;
        try {
            file = ProjectFolder.realPath(realRoot.resolve(path));
        } catch (NoSuchFileException e) {
            throw new IOException("it is behind a symbolic link that leads nowhere", e);
        }
        if (!file.startsWith(realRoot) || file.startsWith(realRoot.resolve(".git"))) {
            throw new IOException("it is behind a symbolic link that leaves the project's files");
        }
        return file;
    }
}
