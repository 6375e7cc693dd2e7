package dev.repomem.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repomem.entry.Scope;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Opened;
import dev.repomem.memory.Place;
import dev.repomem.store.Card;
import dev.repomem.store.Problem;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.OneLine;
import dev.repomem.system.Plural;
import dev.repomem.system.UserError;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The entries of a memory, whatever their status, oldest first and with their credentials masked. */
public final class Exporter {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final List<Opened> entries = new ArrayList<>();
    private final List<Problem> problems;

    /** Throws a {@link UserError} outside a project, unless the global scope is wanted. */
    public Exporter(Memory memory, Set<Scope> scopes) throws IOException {
        if (memory.place() instanceof Place.Outside outside && !scopes.contains(Scope.GLOBAL)) {
            throw new UserError(outside.why()).withHint("Name the repository with -C DIR, or use --scope global.");
        }
        Library library = memory.library();
        List<Card> cards = library.cards().stream()
                .filter(card -> scopes.contains(card.scope()))
                .sorted(Comparator.comparing(Card::scope)
                        .thenComparingLong(Card::created)
                        .thenComparing(Card::path))
                .toList();
        for (Card card : cards) {
            memory.read(card, library).ifPresent(entries::add);
        }
        problems = library.problems().stream()
                .filter(problem -> scopes.contains(problem.scope()))
                .toList();
    }

    /** Writes a line of JSON for each entry. Characters that could steer a terminal or end a line are escaped. */
    public void writeLines(OutputStream out) throws IOException {
        for (Opened entry : entries) {
            StringBuilder line = new StringBuilder();
            JSON.writeValueAsString(Records.of(entry)).codePoints().forEach(c -> {
                if (OneLine.isHidden(c) || c == 0x2028 || c == 0x2029) {
                    Character.toString(c).chars().forEach(unit -> line.append("\\u%04x".formatted(unit)));
                } else {
                    line.appendCodePoint(c);
                }
            });
            out.write(line.append('\n').toString().getBytes(UTF_8));
        }
        out.flush();
    }

    /** As above, into a file. An earlier export is replaced whole or not at all; a pipe or a link is written through. */
    public void writeLines(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new UserError(OneLine.of(file.toString(), 400) + " is a folder")
                    .withHint("Name a file, or add --format markdown.");
        }
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        writeLines(lines);
        if (Files.isSymbolicLink(file) || (Files.exists(file) && !Files.isRegularFile(file))) {
            Files.write(file, lines.toByteArray());
        } else {
            DurableFiles.write(file, lines.toByteArray());
        }
    }

    /** Makes or refreshes a Markdown tree. Throws a {@link UserError} rather than replace a file of anyone else's. */
    public void writeTree(Path folder) throws IOException {
        MarkdownTree.write(entries, folder);
    }

    /** Returns the files that cannot be read, and so are missing from the export. */
    public List<Problem> problems() {
        return problems;
    }

    /** Says how many entries of which scopes there are, and how many had a credential. */
    public String describe() {
        Map<Scope, Integer> counts = new EnumMap<>(Scope.class);
        entries.forEach(entry -> counts.merge(entry.card().scope(), 1, Integer::sum));
        long masked =
                entries.stream().filter(entry -> entry.card().credential()).count();
        return "Exported " + Plural.of(entries.size(), "entry")
                + counts.entrySet().stream()
                        .map(count -> count.getValue() + " " + count.getKey().word())
                        .collect(Collectors.joining(", ", counts.isEmpty() ? "" : ": ", "."))
                + (masked == 0 ? "" : " Credentials are left out of " + masked + ".");
    }
}
