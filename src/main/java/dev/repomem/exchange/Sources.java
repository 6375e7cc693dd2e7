package dev.repomem.exchange;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.repomem.search.Progress;
import dev.repomem.store.Layout;
import dev.repomem.system.Causes;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import dev.repomem.yaml.Yaml;
import dev.repomem.yaml.YamlException;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Walks the files that an import names, and reads each once. Links inside a folder are not followed. */
final class Sources {
    private static final int LARGEST_FILE = 256 << 20;
    private static final int SNIFFED = 4096;
    private static final Set<String> NOT_NOTES =
            Set.of(".git", "node_modules", ".obsidian", ".trash", ".venv", "__pycache__");

    private final Environment environment;
    private final Optional<Path> root;
    private final Harvest harvest = new Harvest();
    private final Formats formats = new Formats(harvest);
    private final Set<Path> seen = new HashSet<>();
    private final List<Found> files = new ArrayList<>();

    private record Found(Path path, boolean named) {}

    /** Takes the root of the project, if there is one. */
    Sources(Environment environment, Optional<Path> root) {
        this.environment = environment;
        this.root = root;
    }

    /** Notes a file or folder for {@link #read}, or throws a {@link UserError} if there is none. */
    void add(Path given) throws IOException {
        if (!Files.exists(given)) {
            throw new UserError(OneLine.of(given.toString(), 400) + " does not exist")
                    .withHint("Check the path. Nothing was imported.");
        }
        int before = files.size() + harvest.size() + seen.size();
        boolean pipe = !Files.isRegularFile(given) && !Files.isDirectory(given);
        if (pipe) {
            harvest.skip(shown(given), "it is not a regular file; give - to read standard input");
            return;
        }
        Path path = given.toRealPath();
        visit(path, true);
        if (Files.isDirectory(path) && files.size() + harvest.size() + seen.size() == before + 1) {
            harvest.skip(shown(path), "the folder has nothing to import");
        }
    }

    void addStream(InputStream in) throws IOException {
        String name = "standard input";
        decode(in, name).ifPresent(text -> formats.read(new Source(Path.of(name), name, "", true, text)));
    }

    Harvest read(Progress progress) {
        for (int i = 0; i < files.size(); i++) {
            read(files.get(i));
            progress.report("Reading", i + 1, files.size());
        }
        formats.finish();
        return harvest;
    }

    private void visit(Path path, boolean named) {
        if (!seen.add(path) || (!named && isOurs(path))) {
            return;
        }
        if (Files.isSymbolicLink(path)) {
            harvest.skip(shown(path), "it is a symbolic link; name it by itself to follow it");
        } else if (Files.isRegularFile(path)) {
            files.add(new Found(path, named));
        } else if (!Files.isDirectory(path)) {
            harvest.skip(shown(path), "it is not a regular file");
        } else if (!named && NOT_NOTES.contains(String.valueOf(path.getFileName()))) {
            harvest.skip(shown(path), "the folder belongs to a tool");
        } else {
            try (Stream<Path> children = Files.list(path)) {
                children.sorted().toList().forEach(child -> visit(child, false));
            } catch (IOException e) {
                harvest.skip(shown(path), Causes.of(e));
            }
        }
    }

    /** Other tools share {@code .memory/} with us. */
    private boolean isOurs(Path path) {
        String name = String.valueOf(path.getFileName());
        return root.filter(top -> path.startsWith(top.resolve(Layout.MEMORY_FOLDER)))
                        .isPresent()
                && (Layout.isEntryName(name) || name.equals(".gitattributes"));
    }

    private void read(Found file) {
        String shown = shown(file.path());
        try (InputStream in = Files.newInputStream(file.path())) {
            if (Files.size(file.path()) > LARGEST_FILE) {
                skipAsTooLarge(shown);
                return;
            }
            Optional<String> text = decode(in, shown);
            if (text.isPresent()) {
                Source source = new Source(file.path(), shown, origin(file.path()), file.named(), text.get());
                formats.read(source).forEach((link, line) -> follow(source, link, line));
            }
        } catch (IOException e) {
            harvest.skip(shown, Causes.of(e));
        }
    }

    /** An index may have been pulled from anywhere, so it leads only into its own folder. */
    private void follow(Source index, String link, int line) {
        Path folder = DurableFiles.folderOf(index.path());
        try {
            Path target = folder.resolve(link).normalize();
            if (seen.contains(target)) {
                return;
            }
            if (target.startsWith(folder)
                    && !Files.isDirectory(target)
                    && target.toRealPath().startsWith(folder)) {
                visit(target.toRealPath(), false);
            } else {
                harvest.skip(
                        index,
                        line,
                        "it points to " + link
                                + (target.startsWith(folder) && Files.isDirectory(target)
                                        ? ", a folder"
                                        : ", outside its folder"));
            }
        } catch (IOException | InvalidPathException e) {
            harvest.skip(index, line, "it points to " + link + ", which is not there");
        }
    }

    private Optional<String> decode(InputStream stream, String shown) throws IOException {
        InputStream in = new BufferedInputStream(stream);
        in.mark(SNIFFED);
        // No encoding of text that people save has this many zero bytes in a row.
        boolean binary = new String(in.readNBytes(SNIFFED), ISO_8859_1).contains("\0".repeat(6));
        in.reset();
        byte[] bytes = binary ? new byte[0] : in.readNBytes(LARGEST_FILE + 1);
        if (bytes.length > LARGEST_FILE) {
            skipAsTooLarge(shown);
            return Optional.empty();
        }
        try {
            String text = Yaml.decodeAnySize(bytes);
            if (!binary && text.indexOf('\0') < 0) {
                return Optional.of(text.replace("\r\n", "\n").replace('\r', '\n'));
            }
            harvest.skip(shown, "the file is not text");
        } catch (YamlException e) {
            harvest.skip(shown + ":" + e.line(), e.getMessage());
        }
        return Optional.empty();
    }

    private void skipAsTooLarge(String shown) {
        harvest.skip(shown, "the file is over the limit of 256 MiB");
    }

    private String shown(Path path) {
        Path here = environment.workingDirectory();
        return path.startsWith(here) && !path.equals(here)
                ? here.relativize(path).toString()
                : path.toString();
    }

    /** Outside the project, a path keeps only its last folder: the rest would name the person and their machine. */
    private String origin(Path file) {
        if (root.isPresent() && file.startsWith(root.get())) {
            return root.get().relativize(file).toString().replace(File.separatorChar, '/');
        }
        Path folder = DurableFiles.folderOf(file);
        return (folder.equals(environment.home()) ? "~" : Objects.toString(folder.getFileName(), "")) + "/"
                + file.getFileName();
    }
}
