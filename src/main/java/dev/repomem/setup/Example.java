package dev.repomem.setup;

import dev.repomem.store.Layout;
import dev.repomem.system.Causes;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The memory of an invented web shop, for a first try. */
final class Example {
    private Example() {}

    /** Seeds a project that has no entry yet: among real entries, invented ones would mislead its agents. */
    static List<Check> seed(Path root, Changes changes) {
        String remedy = "To try the example, name a new folder: repomem init --example DIR";
        try {
            Map<String, String> example = Bundled.texts("example");
            List<String> present =
                    entryPaths(TextFile.inProject(root, Layout.MEMORY_FOLDER).locate());
            if (present.isEmpty()) {
                for (Map.Entry<String, String> file : example.entrySet()) {
                    TextFile.inProject(root, Layout.MEMORY_FOLDER + "/" + file.getKey())
                            .write(file.getValue(), changes);
                }
            } else if (present.stream().noneMatch(example::containsKey)) {
                return List.of(Check.warning("The example was left out: this project has a memory of its own", remedy));
            }
            return List.of();
        } catch (IOException e) {
            return List.of(Check.failed(
                    "The example cannot be written to " + Layout.MEMORY_FOLDER + ": " + Causes.of(e), remedy));
        }
    }

    private static List<String> entryPaths(Path memory) throws IOException {
        Path entries = memory.resolve("entries");
        if (!Files.isDirectory(entries)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(entries)) {
            return paths.map(path -> memory.relativize(path).toString())
                    .filter(Layout::isEntryName)
                    .toList();
        }
    }
}
