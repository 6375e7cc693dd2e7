package dev.repomem.search;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A process that searches a growing corpus, in a new index each round, and prints each first hit. */
final class Searcher {
    private Searcher() {}

    /** Returns the command that searches {@code rounds} times, from a corpus of {@code size} notes on. */
    static List<String> command(Path folder, int size, int rounds) {
        List<String> command = new ArrayList<>(java(Searcher.class));
        command.addAll(List.of(folder.toString(), Integer.toString(size), Integer.toString(rounds)));
        return command;
    }

    static List<String> java(Class<?> main) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return List.of(
                java,
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName());
    }

    public static void main(String[] arguments) throws IOException {
        int size = Integer.parseInt(arguments[1]);
        for (int last = size - 1; last < size - 1 + Integer.parseInt(arguments[2]); last++) {
            try (SearchIndex index = new SearchIndex(Path.of(arguments[0]))) {
                System.out.println(Note.find(index, Note.numbered(0, last + 1), "item" + last)
                        .get(0));
            }
        }
    }
}
