package dev.repomem.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What a user might ask in the shop of {@code .memory-example}. */
public final class ExamplePrompts {
    private ExamplePrompts() {}

    /** A prompt, with the id of the entry that it should recall if there is one. */
    public record Prompt(String text, List<String> relevant) {}

    public static List<Prompt> in(Path checkout) throws IOException {
        return Files.readAllLines(checkout.resolve("src/test/resources/dev/repomem/recall/example-prompts.tsv"))
                .stream()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split("\t", 2))
                .map(cells -> new Prompt(cells[1], cells[0].equals("-") ? List.of() : List.of(cells[0])))
                .toList();
    }
}
