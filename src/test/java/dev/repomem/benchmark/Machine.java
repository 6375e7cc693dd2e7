package dev.repomem.benchmark;

import dev.repomem.system.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What Linux tells about the hardware and about a process. */
final class Machine {
    private Machine() {}

    /** Returns the opening lines of the report. */
    static String describe(Workspace workspace, Path checkout) throws IOException {
        Environment environment = workspace.sandbox().environment(checkout);
        return String.join(
                "\n",
                "- Hardware: %s, %d cores, %.0f GB of memory; file system %s"
                        .formatted(
                                field(Path.of("/proc/cpuinfo"), "model name").orElse(System.getProperty("os.arch")),
                                Runtime.getRuntime().availableProcessors(),
                                megabytes(Path.of("/proc/meminfo"), "MemTotal") / 1024,
                                Files.getFileStore(workspace.sandbox().root()).type()),
                "- Software: Linux %s, Java %s, %s"
                        .formatted(
                                System.getProperty("os.version"),
                                System.getProperty("java.version"),
                                Workspace.run(environment, List.of("git", "--version"))));
    }

    static String load() throws IOException {
        return Files.readString(Path.of("/proc/loadavg")).split(" ", 2)[0];
    }

    /** Returns a field such as {@code VmRSS} of a process's status. */
    static double megabytes(long pid, String name) throws IOException {
        return megabytes(Path.of("/proc/" + pid + "/status"), name);
    }

    private static double megabytes(Path file, String name) throws IOException {
        String value = field(file, name).orElseThrow(() -> new IOException(file + " has no " + name));
        return Long.parseLong(value.replace(" kB", "")) / 1024.0;
    }

    private static Optional<String> field(Path file, String name) throws IOException {
        return Files.readAllLines(file).stream()
                .map(line -> line.split(":", 2))
                .filter(parts -> parts.length == 2 && parts[0].strip().equals(name))
                .map(parts -> parts[1].strip())
                .findFirst();
    }
}
