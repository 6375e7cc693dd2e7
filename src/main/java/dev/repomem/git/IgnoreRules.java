package dev.repomem.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Asks git which paths it ignores. */
public final class IgnoreRules {
    private final Git git;

    public IgnoreRules(Git git) {
        this.git = git.withPathspecMagic();
    }

    /** Returns those of the paths that are ignored and not tracked. */
    public Set<String> ignored(Collection<String> paths) throws IOException {
        return answer(start(paths, List.of()));
    }

    /** The leading {@code ./} keeps a name that starts with a colon from being read as pathspec magic. */
    Query start(Collection<String> paths, List<String> options) throws IOException {
        String input = paths.stream().map(path -> "./" + path + "\0").collect(Collectors.joining());
        return new Query(git, input.getBytes(UTF_8), Git.joined(List.of("check-ignore", "--stdin", "-z"), options));
    }

    static Set<String> answer(Query check) throws IOException {
        Subprocess.Result result = check.result();
        return result.exitCode() == 1
                ? Set.of()
                : Git.records(Git.checked(result)).stream()
                        .map(path -> path.substring(2))
                        .collect(Collectors.toSet());
    }
}
