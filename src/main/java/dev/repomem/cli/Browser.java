package dev.repomem.cli;

import dev.repomem.system.Environment;
import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The person's web browser. */
final class Browser {
    /** A job in the background holds none of our pipes, and outlives the Ctrl-C that stops us. */
    private static final String DETACHED = "\"$@\" >/dev/null 2>&1 &";

    private Browser() {}

    /** Tells whether there was a program to hand the link to. */
    static boolean open(URI link, Environment environment) {
        List<String> programs = new ArrayList<>();
        environment.variable("BROWSER").ifPresent(programs::add);
        if (System.getProperty("os.name").startsWith("Mac")) {
            programs.add("open");
        }
        programs.add("wslview");
        // Without a display it would start a text browser that nobody sees, and use up the link.
        if (environment
                .variable("DISPLAY")
                .or(() -> environment.variable("WAYLAND_DISPLAY"))
                .isPresent()) {
            programs.add("xdg-open");
        }
        Optional<Path> program = programs.stream()
                .flatMap(name -> Subprocess.find(environment, name).stream())
                .findFirst();
        try {
            return program.isPresent()
                    && Subprocess.run(
                                    environment,
                                    List.of(
                                            "/bin/sh",
                                            "-c",
                                            DETACHED,
                                            "sh",
                                            program.get().toString(),
                                            link.toString()),
                                    Duration.ofSeconds(10))
                            .succeeded();
        } catch (IOException e) {
            return false;
        }
    }
}
