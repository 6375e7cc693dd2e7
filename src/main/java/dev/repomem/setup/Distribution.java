package dev.repomem.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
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
        MessageDigest digest;
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java has SHA-256", e);
        }
        for (Map.Entry<String, Path> file : files.entrySet()) {
            digest.update(file.getKey().getBytes(UTF_8));
            digest.update(Files.readAllBytes(file.getValue()));
        }
        return HexFormat.of().formatHex(digest.digest(), 0, 6);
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
