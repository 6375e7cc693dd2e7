package dev.repomem.setup;

import dev.repomem.system.Digest;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * The launcher, the jar and its libraries.
 *
 * @param files where each file is now, by its path in an installed copy
 */
record Distribution(SortedMap<String, Path> files) {
    static final String LAUNCHER = "bin/repomem";
    private static final String JAR = "repomem.jar";

    /** Reads an installed copy, an unpacked archive, or a checkout, whose jars are under {@code target/}. */
    static Distribution at(Path root) throws IOException {
        Path jars = Files.exists(root.resolve("pom.xml")) ? root.resolve("target") : root;
        SortedMap<String, Path> files = new TreeMap<>();
        files.put(LAUNCHER, existing(root.resolve(LAUNCHER)));
        files.put(JAR, existing(jars.resolve(JAR)));
        // The manifest rather than lib/, where earlier builds leave libraries behind.
        for (String library : classPath(jars.resolve(JAR)).split(" ", -1)) {
            if (!library.isEmpty()) {
                files.put(library, existing(jars.resolve(library)));
            }
        }
        return new Distribution(files);
    }

    /** Returns a name that changes with any byte of any file. */
    String fingerprint() throws IOException {
        StringBuilder listing = new StringBuilder();
        for (Map.Entry<String, Path> file : files.entrySet()) {
            listing.append(file.getKey()).append(Digest.of(Files.readAllBytes(file.getValue())));
        }
        return Digest.of(listing.toString()).substring(0, 12);
    }

    private static String classPath(Path jar) throws IOException {
        try (JarFile file = new JarFile(jar.toFile())) {
            Manifest manifest = file.getManifest();
            String value =
                    manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            return value == null ? "" : value;
        }
    }

    private static Path existing(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new UserError("This copy of repomem lacks " + file)
                    .withHint(
                            "Unpack the archive again, or in a checkout run ./mvnw package; then run bin/repomem init.");
        }
        return file;
    }
}
