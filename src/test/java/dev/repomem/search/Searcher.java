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
        return java(Searcher.class, folder.toString(), Integer.toString(size), Integer.toString(rounds));
    }

    /** Returns the command that runs a class of the tests, with native access as the jar's manifest grants it. */
    static List<String> java(Class<?> main, String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(
                List.of(java, "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "--enable-native-access=ALL-UNNAMED"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        return command;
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
