package dev.repomem.upkeep;

import dev.repomem.entry.Limits;
import dev.repomem.system.OneLine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The files at a project's root that hosts read into every session. No link is followed, since a pull can bring one. */
final class RulesFiles {
    private static final String SHARED = "AGENTS.md";
    private static final String CLINE = ".clinerules";
    private static final List<String> NAMES = List.of("CLAUDE.md", SHARED, CLINE, "GEMINI.md");

    private final Path root;
    private final Map<Path, String> texts = new LinkedHashMap<>();

    RulesFiles(Path root) throws IOException {
        this.root = root;
        List<Path> files = new ArrayList<>(NAMES.stream().map(root::resolve).toList());
        if (hasClineFolder()) {
            try (Stream<Path> inside = Files.list(root.resolve(CLINE))) {
                inside.sorted().forEach(files::add);
            }
        }
        for (Path file : files) {
            if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                texts.put(file, OneLine.of(read(file)));
            }
        }
    }

    /** Tells whether any of the files holds a line of text, however it is wrapped there. */
    boolean mention(String line) {
        return texts.values().stream().anyMatch(text -> text.contains(line));
    }

    /** Returns where a new rule goes: the first file that the project has, or else one that can be made. */
    Optional<Path> target() {
        Stream<Path> present = NAMES.stream().map(root::resolve).filter(texts::containsKey);
        Stream<Path> cline = hasClineFolder() ? Stream.of(root.resolve(CLINE).resolve("rules.md")) : Stream.of();
        return Stream.of(present, cline, Stream.of(root.resolve(SHARED)))
                .flatMap(files -> files)
                .filter(file -> texts.containsKey(file) || Files.notExists(file, LinkOption.NOFOLLOW_LINKS))
                .findFirst();
    }

    /** Adds a line to the end of a file, with the line ends that the file has. */
    static void append(Path file, String line) throws IOException {
        String before = Files.exists(file, LinkOption.NOFOLLOW_LINKS) ? read(file) : "";
        String end = before.contains("\r\n") ? "\r\n" : "\n";
        Files.writeString(
                file,
                (before.isEmpty() || before.endsWith("\n") ? "" : end) + line + end,
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND,
                LinkOption.NOFOLLOW_LINKS);
    }

    private boolean hasClineFolder() {
        return Files.isDirectory(root.resolve(CLINE), LinkOption.NOFOLLOW_LINKS);
    }

    private static String read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
            return new String(in.readNBytes(Limits.FILE_BYTES), StandardCharsets.UTF_8);
        }
    }
}
