package dev.repomem.recall;

import dev.repomem.anchor.Anchors;
import dev.repomem.memory.Place;
import dev.repomem.system.Environment;
import dev.repomem.system.UserError;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What an agent does, in the terms of a guardrail's patterns.
 *
 * @param paths the files that it changes, relative to the project's root; a folder's ends in a slash
 */
record Action(List<Command> commands, List<String> paths) {
    private static final int MOST_PATHS = 1_000;
    private static final int LONGEST_PATH = 1_024;

    /** A simple command: all its spellings, and the one that stays the same when it is tried again another way. */
    record Command(Set<String> spellings, String plain) {}

    /** Follows each {@code cd}, to know which files a command changes. */
    static Action ofCommands(List<SimpleCommand> script, Place place, Environment environment) {
        List<Command> commands = new ArrayList<>();
        List<Path> files = new ArrayList<>();
        Path folder = environment.workingDirectory();
        for (SimpleCommand command : script) {
            commands.add(new Command(command.spellings(), String.join(" ", command.words())));
            for (String path : command.changedPaths()) {
                if (files.size() < MOST_PATHS && isPlain(path)) {
                    files.add(resolve(folder, path, environment));
                }
            }
            if (command.program().equals("cd") && command.words().size() == 2) {
                folder = resolve(folder, command.words().get(1), environment);
            }
        }
        return new Action(commands, relative(files, place));
    }

    static Action ofFiles(List<Path> files, Place place) {
        return new Action(List.of(), relative(files, place));
    }

    private static boolean isPlain(String path) {
        return !path.isEmpty() && !path.startsWith("$") && !path.startsWith("/dev/");
    }

    private static Path resolve(Path folder, String path, Environment environment) {
        try {
            Path file = path.startsWith("~") ? environment.resolve(path) : folder.resolve(path);
            return file.toString().length() > LONGEST_PATH ? folder : file.normalize();
        } catch (InvalidPathException | UserError noPath) {
            return folder;
        }
    }

    private static List<String> relative(List<Path> files, Place place) {
        Set<String> paths = new LinkedHashSet<>();
        if (!files.isEmpty() && place instanceof Place.Project project) {
            Anchors anchors = new Anchors(project.tree().root());
            for (Path file : files.subList(0, Math.min(files.size(), MOST_PATHS))) {
                try {
                    paths.add(anchors.relative(file.toString()) + (file.toFile().isDirectory() ? "/" : ""));
                } catch (UserError outside) {
                    // Entries speak only of the files in their repository.
                }
            }
        }
        return List.copyOf(paths);
    }
}
