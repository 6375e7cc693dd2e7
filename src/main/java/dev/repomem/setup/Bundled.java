package dev.repomem.setup;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The source tree's {@code hooks/}, {@code skills/} and {@code .memory-example/}, as the build packed them. */
final class Bundled {
    private static final String PLACE = "dev/repomem/setup/bundled";

    private Bundled() {}

    static String text(String path) throws IOException {
        return read(path, Files::readString);
    }

    /** Returns the text of each file under a folder, by its path from there. */
    static SortedMap<String, String> texts(String folder) throws IOException {
        return read(folder, root -> {
            SortedMap<String, String> texts = new TreeMap<>();
            try (Stream<Path> paths = Files.walk(root)) {
                for (Path file : paths.filter(Files::isRegularFile).toList()) {
                    texts.put(root.relativize(file).toString(), Files.readString(file));
                }
            }
            return texts;
        });
    }

    private interface Reader<T> {
        T read(Path path) throws IOException;
    }

    private static <T> T read(String path, Reader<T> reader) throws IOException {
        Path code = codeLocation();
        if (Files.isDirectory(code)) {
            return reader.read(code.resolve(PLACE).resolve(path));
        }
        try (FileSystem jar = FileSystems.newFileSystem(code)) {
            return reader.read(jar.getPath(PLACE, path));
        }
    }

    private static Path codeLocation() throws IOException {
        try {
            return Path.of(Bundled.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IOException("Cannot find repomem's own jar", e);
        }
    }
}
