package dev.repomem.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.DurableFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The script that a person runs, which hands over to one installed copy's launcher. A link would do, but the launcher
 * would have to start a process to read it, in every hook.
 */
record UserCommand(Path file) {
    private static final String HEAD = "#!/bin/sh\n# Written by repomem init, which replaces it on an upgrade.\nexec '";
    private static final String TAIL = "' \"$@\"\n";
    private static final String QUOTE = "'\\''";
    private static final int SIZE_LIMIT = 8192;

    /** Returns the launcher that the script runs, or nothing if the file is missing or not our script. */
    Optional<Path> launcher() throws IOException {
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return Optional.empty();
        }
        String script;
        try (InputStream in = Files.newInputStream(file)) {
            script = new String(in.readNBytes(SIZE_LIMIT), UTF_8);
        }
        if (!script.startsWith(HEAD) || !script.substring(HEAD.length()).endsWith(TAIL)) {
            return Optional.empty();
        }
        String quoted = script.substring(HEAD.length(), script.length() - TAIL.length());
        return Optional.of(Path.of(quoted.replace(QUOTE, "'")));
    }

    boolean isSomeoneElses() throws IOException {
        return Files.exists(file, LinkOption.NOFOLLOW_LINKS) && launcher().isEmpty();
    }

    boolean runs(Path launcher) throws IOException {
        return launcher().equals(Optional.of(launcher)) && Files.isExecutable(file);
    }

    /** Switches in one step: a hook that starts meanwhile runs the old copy or the new. */
    void pointAt(Path launcher) throws IOException {
        DurableFiles.write(file, (HEAD + launcher.toString().replace("'", QUOTE) + TAIL).getBytes(UTF_8));
        makeExecutable(file);
    }

    static void makeExecutable(Path script) throws IOException {
        if (!script.toFile().setExecutable(true, false)) {
            throw new IOException("Cannot make " + script + " executable");
        }
    }
}
