package dev.repomem.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Has git pass the bytes of files through the user's clean filters and line-end rules, and name the outcome. */
final class Blobs {
    private static final Duration TIME_PER_FILE = Duration.ofMillis(200);

    private Blobs() {}

    /** Returns the blob id for each path, and stores nothing. */
    static Map<String, String> name(Git git, Map<String, byte[]> contents) throws IOException {
        return hash(git, List.of("hash-object"), contents);
    }

    /** Returns the blob id for each path, once the blobs are on disk. */
    static Map<String, String> store(Git git, GitSetup setup, Map<String, byte[]> contents) throws IOException {
        return hash(git, setup.writing("hash-object", "-w"), contents);
    }

    private static Map<String, String> hash(Git git, List<String> command, Map<String, byte[]> contents)
            throws IOException {
        Map<String, String> ids = contents.size() > 1 ? hashWorkFiles(git, command, contents) : new HashMap<>();
        for (Map.Entry<String, byte[]> file : contents.entrySet()) {
            if (!ids.containsKey(file.getKey())) {
                List<String> arguments = Git.joined(command, List.of("--stdin", "--path=" + file.getKey()));
                ids.put(
                        file.getKey(),
                        checked(git.start(file.getValue(), arguments).await(Git.LIMIT)));
            }
        }
        return ids;
    }

    /** One process can filter many files only by reading them, which will do for those that hold our bytes throughout. */
    private static Map<String, String> hashWorkFiles(Git git, List<String> command, Map<String, byte[]> contents)
            throws IOException {
        WorkFiles files = new WorkFiles(git.tree().root());
        List<String> paths = contents.keySet().stream()
                .filter(path -> files.holds(path, contents.get(path)))
                .toList();
        String input = paths.stream().map(path -> Git.quoted(path) + "\n").collect(Collectors.joining());
        Subprocess hashing = git.start(input.getBytes(UTF_8), Git.joined(command, List.of("--stdin-paths")));
        List<String> answers = checked(hashing.await(Git.LIMIT.plus(TIME_PER_FILE.multipliedBy(paths.size()))))
                .lines()
                .toList();
        Map<String, String> ids = new HashMap<>();
        for (int i = 0; i < paths.size(); i++) {
            if (files.holds(paths.get(i), contents.get(paths.get(i)))) {
                ids.put(paths.get(i), answers.get(i));
            }
        }
        return ids;
    }

    /** Git carries on without a failed filter unless it is marked required. That could commit a secret in clear. */
    private static String checked(Subprocess.Result result) throws IOException {
        if (result.errors().contains("error: external filter")) {
            throw Git.failure(result.errors());
        }
        return Git.checked(result).text();
    }
}
