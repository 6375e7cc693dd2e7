package dev.repomem.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.Causes;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.Environment;
import dev.repomem.system.Subprocess;
import dev.repomem.system.UserError;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A person's installed copies, one folder for each build, and the command that runs the current one. A copy is whole
 * before the command points at it, and an upgrade leaves it as it is, so servers that run from it go on.
 */
public final class Installation {
    /** Where the launcher looks for Java when a host has dropped JAVA_HOME. */
    private static final String JAVA_HOME_FILE = "java-home";

    private static final Pattern COPY_NAME = Pattern.compile("[0-9a-f]{12}");
    private static final int SPARE_COPIES = 2;
    private static final Duration CDS_LIMIT = Duration.ofMinutes(3);
    private static final String INSTALL_AGAIN = "Run bin/repomem init from the archive or a checkout.";

    private final Environment environment;
    private final Path copies;
    private final UserCommand command;

    Installation(Environment environment) {
        this.environment = environment;
        this.copies = environment.repomemHome().resolve("installs");
        this.command = new UserCommand(environment.home().resolve(".local/bin/repomem"));
    }

    /** Installs the distribution whose {@code bin/} is in a folder, and wires nothing. Returns what went wrong. */
    public static List<Check> installAlone(Environment environment, Path distribution, Consumer<String> progress)
            throws IOException {
        return new Installation(environment).install(Distribution.at(distribution), new Changes(false), progress);
    }

    /** Makes the command run a copy of this distribution, mending one that is damaged. Returns what went wrong. */
    List<Check> install(Distribution distribution, Changes changes, Consumer<String> progress) throws IOException {
        if (command.isSomeoneElses()) {
            return List.of(someoneElses());
        }
        Path copy = copies.resolve(distribution.fingerprint());
        Path launcher = copy.resolve(Distribution.LAUNCHER);
        if (!isWhole(copy, distribution)) {
            changes.make(copy, "installed", () -> {
                progress.accept("Installing a copy in " + copy + " and preparing it for quick starts");
                fill(copy, distribution);
            });
        }
        List<Check> checks = new ArrayList<>();
        if (!changes.isDryRun()) {
            checks.addAll(makeCdsArchive(launcher));
        }
        if (!command.runs(launcher)) {
            changes.make(
                    command.file(),
                    Files.exists(command.file()) ? "updated" : "created",
                    () -> command.pointAt(launcher));
        }
        for (Path old : unneededCopies(copy)) {
            changes.make(old, "removed", () -> remove(old));
        }
        return checks;
    }

    Path command() {
        return command.file();
    }

    List<Check> diagnose() {
        try {
            Optional<Path> launcher = command.launcher();
            if (launcher.isEmpty()) {
                return List.of(
                        command.isSomeoneElses()
                                ? someoneElses()
                                : Check.failed(command.file() + " is not installed", INSTALL_AGAIN));
            }
            Path copy = DurableFiles.folderOf(DurableFiles.folderOf(launcher.get()));
            if (!copy.endsWith(Distribution.at(copy).fingerprint())) {
                return List.of(damaged("a file in " + copy + " has changed"));
            }
            return List.of(Check.ok(command.file() + " runs the copy in " + copy), checkPath());
        } catch (UserError e) {
            return List.of(damaged(e.problem()));
        } catch (IOException e) {
            return List.of(damaged(Causes.of(e)));
        }
    }

    /** The wiring finds the command without the PATH, so this is never a failure. */
    Check checkPath() {
        String remedy = "Add to your shell's profile: export PATH=\"$HOME/.local/bin:$PATH\"";
        Optional<Path> found = Subprocess.find(environment, "repomem");
        if (found.isEmpty()) {
            return Check.warning("~/.local/bin is not on the PATH; agents find repomem there all the same", remedy);
        }
        return isCommand(found.get())
                ? Check.ok("repomem is on the PATH")
                : Check.warning(
                        found.get() + " comes first on the PATH, and runs instead of the installed copy", remedy);
    }

    private boolean isCommand(Path program) {
        try {
            return Files.isSameFile(program, command.file());
        } catch (IOException notInstalledYet) {
            return false;
        }
    }

    private static boolean isWhole(Path copy, Distribution distribution) throws IOException {
        for (Map.Entry<String, Path> file : distribution.files().entrySet()) {
            if (!holds(copy.resolve(file.getKey()), Files.readAllBytes(file.getValue()))) {
                return false;
            }
        }
        return holds(copy.resolve(JAVA_HOME_FILE), javaHome())
                && Files.isExecutable(copy.resolve(Distribution.LAUNCHER));
    }

    private void fill(Path copy, Distribution distribution) throws IOException {
        DurableFiles.createPrivateFolder(copies);
        for (Map.Entry<String, Path> file : distribution.files().entrySet()) {
            put(copy.resolve(file.getKey()), Files.readAllBytes(file.getValue()));
        }
        put(copy.resolve(JAVA_HOME_FILE), javaHome());
        UserCommand.makeExecutable(copy.resolve(Distribution.LAUNCHER));
    }

    /** The launcher returns at once if the archive is current. */
    private List<Check> makeCdsArchive(Path launcher) {
        if (environment.variable("REPOMEM_AUTO_CDS").equals(Optional.of("off"))) {
            return List.of();
        }
        String cause;
        try {
            Subprocess.Result made = Subprocess.run(environment, List.of(launcher.toString(), "--make-cds"), CDS_LIMIT);
            if (made.succeeded()) {
                return List.of();
            }
            cause = Causes.of(made);
        } catch (IOException e) {
            cause = Causes.of(e);
        }
        return List.of(Check.warning("repomem works, but starts slowly: " + cause, "Try again: repomem --make-cds"));
    }

    /** A server opens its libraries only as it needs them, so its copy stays while any process names it. */
    private List<Path> unneededCopies(Path current) throws IOException {
        if (!Files.isDirectory(copies)) {
            return List.of();
        }
        try (Stream<Path> folders = Files.list(copies)) {
            return folders.filter(folder -> !folder.equals(current)
                            && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                            && COPY_NAME
                                    .matcher(folder.getFileName().toString())
                                    .matches())
                    .sorted(Comparator.comparingLong(
                                    (Path folder) -> folder.toFile().lastModified())
                            .reversed())
                    .skip(SPARE_COPIES)
                    .filter(folder -> !isRunning(folder))
                    .toList();
        }
    }

    private static boolean isRunning(Path copy) {
        String name = copy.getFileName().toString();
        return ProcessHandle.allProcesses()
                .anyMatch(process -> process.info().commandLine().orElse("").contains(name));
    }

    private static void remove(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        }
    }

    private static void put(Path file, byte[] content) throws IOException {
        if (!holds(file, content)) {
            DurableFiles.write(file, content);
        }
    }

    private static boolean holds(Path file, byte[] content) throws IOException {
        return Files.isRegularFile(file) && Arrays.equals(Files.readAllBytes(file), content);
    }

    private static byte[] javaHome() {
        return (System.getProperty("java.home") + "\n").getBytes(UTF_8);
    }

    private Check someoneElses() {
        return Check.failed(
                command.file() + " was not written by repomem init, and was left alone",
                "Move it away, then run bin/repomem init from the archive or a checkout.");
    }

    private static Check damaged(String cause) {
        return Check.failed("The installed copy is damaged: " + cause, INSTALL_AGAIN);
    }
}
