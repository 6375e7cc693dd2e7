package dev.repomem.anchor;

import dev.repomem.git.Git;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the files of a work tree that a text names, by their path or by a name that only one of them has. */
final class Mentions {
    private static final int MOST_FILES = 5;
    private static final int MOST_NAMES = 40;
    private static final int CHARACTERS_READ = 20_000;
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_./@+-]++");
    private static final Pattern FILE = Pattern.compile("(?:.*[^./]{2}\\.\\p{L}\\w{0,9}|(?:.*/)?[A-Z][a-z]+file)");

    private Mentions() {}

    /** Returns at most five paths, in the text's order. Some may be ignored by git. */
    static List<String> in(String text, Git git, Code code) {
        return in(text, code, names -> trackedNamed(names, git, code));
    }

    /** As {@link #in(String, Git, Code)} for each text, with one call to git for all of them. */
    static List<List<String>> inEach(List<String> texts, Git git, Code code) {
        Map<String, List<String>> byName =
                trackedNamed(List.of("*"), git, code).stream().collect(Collectors.groupingBy(Mentions::lastName));
        UnaryOperator<List<String>> lookUp = names -> names.stream()
                .map(Mentions::lastName)
                .distinct()
                .flatMap(name -> byName.getOrDefault(name, List.of()).stream())
                .toList();
        return texts.stream().map(text -> in(text, code, lookUp)).toList();
    }

    private static String lastName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static List<String> in(String text, Code code, UnaryOperator<List<String>> trackedNamed) {
        List<String> names = WORD.matcher(text.substring(0, Math.min(text.length(), CHARACTERS_READ)))
                .results()
                .map(word -> tidy(word.group(), code.root()))
                .filter(word ->
                        word.length() < 300 && (word.contains(".") || word.contains("/") || word.endsWith("file")))
                .filter(word -> Anchors.staysInside(word) && !word.startsWith(Git.MEMORY + "/"))
                .distinct()
                .limit(MOST_NAMES)
                .toList();
        List<String> tracked = trackedNamed.apply(names.stream()
                .filter(name -> !code.isPlainFile(name) && FILE.matcher(name).matches())
                .toList());
        Set<String> paths = new LinkedHashSet<>();
        for (String name : names) {
            List<String> found = code.isPlainFile(name)
                    ? List.of(name)
                    : tracked.stream().filter(path -> path.endsWith("/" + name)).toList();
            if (found.size() == 1 && code.isPlainFile(found.get(0)) && paths.size() < MOST_FILES) {
                paths.add(found.get(0));
            }
        }
        return List.copyOf(paths);
    }

    private static String tidy(String word, Path root) {
        int end = word.length();
        while (end > 0 && word.charAt(end - 1) == '.') {
            end--;
        }
        String inside = root + "/";
        return Anchors.plain(word.substring(word.startsWith(inside) ? inside.length() : 0, end));
    }

    private static List<String> trackedNamed(List<String> names, Git git, Code code) {
        try {
            return names.isEmpty() ? List.of() : code.named(names, git);
        } catch (IOException noGit) {
            return List.of();
        }
    }
}
