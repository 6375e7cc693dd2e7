package dev.repomem.exchange;

import dev.repomem.git.WorkTree;
import dev.repomem.store.Layout;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.Environment;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds where other tools keep their notes on a project. */
final class UsualPlaces {
    private static final List<String> IN_PROJECT = List.of(
            ".claude/memory",
            ".claude/agent-memory",
            ".claude/agent-memory-local",
            "LEARNINGS.md",
            ".learnings",
            "memory-bank",
            ".serena/memories",
            ".memory/entries",
            ".memory/memories",
            ".memory/index",
            ".memory/MEMORY.md",
            ".memory/memory.json",
            ".memory/memory.jsonl");

    /** Claude Code cuts a longer folder name here, and adds a hash. */
    private static final int LONGEST_NAME = 200;

    private UsualPlaces() {}

    static List<Path> of(WorkTree tree, Environment environment) throws IOException {
        Path claude = environment
                .variable("CLAUDE_CONFIG_DIR")
                .map(environment::resolve)
                .orElse(environment.home().resolve(".claude"));
        List<Path> places = new ArrayList<>();
        movedBy(claude.resolve("settings.json"), environment).ifPresent(places::add);
        // All worktrees share the memory of the main one; older releases went by the folder that they started in.
        for (Path folder :
                List.of(DurableFiles.folderOf(tree.commonDir()), tree.root(), environment.workingDirectory())) {
            if (folder.startsWith(tree.root()) || tree.commonDir().endsWith(".git")) {
                places.add(claudeFolder(claude.resolve("projects"), folder).resolve("memory"));
            }
        }
        List<Path> pulled = new ArrayList<>();
        for (String settings : List.of(".claude/settings.json", ".claude/settings.local.json")) {
            movedBy(tree.root().resolve(settings), environment.in(tree.root())).ifPresent(pulled::add);
        }
        IN_PROJECT.forEach(name -> pulled.add(tree.root().resolve(name)));
        for (Path place : pulled) {
            // A setting or a link that came with the repository must not lead to the person's other files.
            if (Files.exists(place) && isInside(place.toRealPath(), tree) && !holdsOnlyEntries(place, tree)) {
                places.add(place);
            }
        }
        return places.stream().filter(Files::exists).distinct().toList();
    }

    private static boolean isInside(Path real, WorkTree tree) {
        return real.startsWith(tree.root()) && !real.equals(tree.root()) && !real.startsWith(tree.commonDir());
    }

    private static boolean holdsOnlyEntries(Path place, WorkTree tree) throws IOException {
        if (!place.equals(tree.root().resolve(Layout.ENTRIES))) {
            return false;
        }
        try (Stream<Path> files = Files.list(place)) {
            return files.noneMatch(file -> file.toString().endsWith(".json"));
        }
    }

    private static Path claudeFolder(Path projects, Path project) throws IOException {
        StringBuilder name = new StringBuilder();
        project.toString().chars().forEach(c -> name.append(c < 128 && Character.isLetterOrDigit(c) ? (char) c : '-'));
        if (name.length() > LONGEST_NAME && Files.isDirectory(projects)) {
            try (Stream<Path> folders = Files.list(projects)) {
                List<Path> found = folders.filter(folder ->
                                String.valueOf(folder.getFileName()).startsWith(name.substring(0, LONGEST_NAME)))
                        .toList();
                if (found.size() == 1) {
                    return found.get(0);
                }
            }
        }
        return projects.resolve(name.toString());
    }

    private static Optional<Path> movedBy(Path settings, Environment environment) {
        try {
            return Files.isRegularFile(settings)
                            && JsonRecords.parse(Files.readString(settings)).orElse(null) instanceof Map<?, ?> keys
                    ? Optional.of(Values.text(keys, "autoMemoryDirectory"))
                            .filter(path -> !path.isEmpty())
                            .map(environment::resolve)
                    : Optional.empty();
        } catch (IOException | UserError | InvalidPathException unreadable) {
            return Optional.empty();
        }
    }
}
