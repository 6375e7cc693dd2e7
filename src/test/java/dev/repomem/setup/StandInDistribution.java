package dev.repomem.setup;

import dev.repomem.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** A built checkout whose launcher is a few lines of shell, so that set-up is tested without starting a JVM. */
final class StandInDistribution {
    static final String WORKING_SERVER = """
            grep -q tools/list || exit 1
            echo '{"id":"hello","result":{"serverInfo":{"name":"repomem"}}}'
            echo '{"id":"tools","result":{"tools":[{"name":"memory_write"},{"name":"memory_get"}]}}'
            """;

    private StandInDistribution() {}

    /** Its launcher serves by the given script, waits for a line on "wait", and otherwise prints its version. */
    static Path create(Sandbox sandbox, String version, String server) throws IOException {
        Path root = sandbox.root().resolve("checkout " + version);
        Sandbox.script(root.resolve("bin/repomem"), """
                case $1 in
                serve)
                %s
                ;;
                wait) echo waiting; read -r _ ;;
                *) echo "%s $*" ;;
                esac""".formatted(server, version));
        Files.writeString(root.resolve("pom.xml"), "");
        Path lib = Files.createDirectories(root.resolve("target/lib"));
        Files.writeString(lib.resolve("used.jar"), "used");
        Files.writeString(lib.resolve("left-over.jar"), "left over");
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, "lib/used.jar");
        new JarOutputStream(Files.newOutputStream(root.resolve("target/repomem.jar")), manifest).close();
        return root;
    }
}
