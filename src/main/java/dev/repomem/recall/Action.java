package dev.repomem.recall;

import dev.repomem.anchor.Code;
import dev.repomem.anchor.WorkingCode;
import dev.repomem.memory.Place;
import dev.repomem.system.Environment;
import dev.repomem.system.UserError;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * What an agent does, in the terms of a guardrail's patterns.
 *
 * @param paths the files that it changes, relative to the project's root; a folder's ends in a slash
 * @param emptied the folders that it removes, moves or empties
 */
record Action(List<Command> commands, List<String> paths, List<String> emptied) {
    private static final int MOST_PATHS = 1_000;
    private static final int LONGEST_PATH = 1_024;
    private static final Set<String> CHANGE_FOLDER = Set.of("cd", "pushd", "popd");

    /** A simple command: all its spellings, and the one that stays the same when it is tried again another way. */
    record Command(Set<String> spellings, String plain) {}

    /** Follows each {@code cd}, to know which files a command changes. */
    static Action ofCommands(List<SimpleCommand> script, Place place, Environment environment) {
        return ofCommands(script, codeAt(place), environment);
    }

    /** As above, looking at no file but through the project's code. */
    static Action ofCommands(List<SimpleCommand> script, Optional<Code> code, Environment environment) {
        List<Command> commands = new ArrayList<>();
        List<Path> files = new ArrayList<>();
        List<Path> emptied = new ArrayList<>();
        TreeMap<Integer, Path> folderByDepth = new TreeMap<>();
        folderByDepth.put(0, environment.workingDirectory());
        Path previous = environment.workingDirectory();
        for (SimpleCommand command : script) {
            commands.add(new Command(command.spellings(), String.join(" ", command.words())));
            folderByDepth.tailMap(command.sharedDepth(), false).clear();
            Path folder = resolve(folderByDepth.lastEntry().getValue(), command.folder(), environment);
            for (String path : command.changedPaths()) {
                if (files.size() < MOST_PATHS && isPlain(path)) {
                    files.add(resolve(folder, path, environment));
                }
            }
            for (String path : files.size() < MOST_PATHS ? command.removedPaths() : List.<String>of()) {
                boolean all = path.equals("*") || path.endsWith("/*");
                Path removed = resolve(folder, path.substring(0, path.length() - (all ? 1 : 0)), environment);
                if (isPlain(path)) {
                    emptied.add(removed);
                }
            }
            if (CHANGE_FOLDER.contains(command.program())) {
                folderByDepth.put(command.depth(), destination(command, folder, previous, code, environment));
                previous = folder;
            }
        }
        List<String> folders = new ArrayList<>();
        for (String path : relative(emptied, code)) {
            if (path.endsWith("/")) {
                folders.add(path);
            }
        }
        return new Action(commands, relative(files, code), folders);
    }

    static Action ofFiles(List<Path> files, Place place) {
        return new Action(List.of(), relative(files, codeAt(place)), List.of());
    }

    private static Optional<Code> codeAt(Place place) {
        return place instanceof Place.Project project ? Optional.of(new WorkingCode(project.tree())) : Optional.empty();
    }

    /** A folder that is worked out at run time is most often the project's root. */
    private static Path destination(
            SimpleCommand command, Path folder, Path previous, Optional<Code> code, Environment environment) {
        String last = command.words().get(command.words().size() - 1);
        if (command.program().equals("popd") || last.equals("-")) {
            return previous;
        }
        if (last.startsWith("$") && code.isPresent()) {
            int slash = last.indexOf('/');
            return resolve(code.get().root(), slash < 0 ? "" : last.substring(slash + 1), environment);
        }
        return resolve(folder, command.words().size() == 1 ? "~" : last, environment);
    }

    private static boolean isPlain(String path) {
        return !path.isEmpty() && path.length() < LONGEST_PATH && !path.startsWith("$") && !path.startsWith("/dev/");
    }

    private static Path resolve(Path folder, String path, Environment environment) {
        try {
            Path file = path.startsWith("~") ? environment.resolve(path) : folder.resolve(path);
            return file.toString().length() > LONGEST_PATH ? folder : file.normalize();
        } catch (InvalidPathException | UserError noPath) {
            return folder;
        }
    }

    private static List<String> relative(List<Path> files, Optional<Code> code) {
        Set<String> paths = new LinkedHashSet<>();
        if (code.isPresent()) {
            Path root = code.get().root();
            for (Path file : files.subList(0, Math.min(files.size(), MOST_PATHS))) {
                try {
                    String path = code.get()
                            .relative((file.startsWith(root) ? Path.of(".").resolve(root.relativize(file)) : file)
                                    .toString());
                    paths.add(path + (code.get().isFolder(path) ? "/" : ""));
                } catch (UserError outside) {
                    // Entries speak only of the files in their repository.
                }
            }
        }
        return List.copyOf(paths);
    }
}
