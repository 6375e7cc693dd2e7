package dev.repomem.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.memory.Place;
import dev.repomem.system.Environment;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PatternsTest {
    private static final Guardrail FORCE =
            new Guardrail("", new Note("- [→ force] No", ""), true, List.of("git push* --force*"), List.of());

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git push --force",
                "git   push origin main '--force' 2>&1 | tail",
                "cd api && git push --force",
                "make || git push --force; echo done",
                "make &\ngit push \\\n  --force",
                "(cd api; git push --force)",
                "if true; then git push --force; fi",
                "for r in a b; do git push $r --force; done",
                "echo \"$(git push --force)\"",
                "echo `git push --force`",
                "GIT_TRACE=1 sudo -u ci timeout 30 /usr/bin/git push --force",
                "git -C api -c a=b push --force",
                "bash -lc 'cd api && git push --force'",
                "sh <<EOF\ngit push --force\nEOF",
                "cat <<'EOF'\nit's text\nEOF\ngit push --force",
                "git remote | xargs -I R git push R --force"
            })
    void aCommandIsFoundWhereverItWouldRun(String script) {
        assertThat(causes(script)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git push",
                "git push && npm install --force",
                "echo 'git push --force'",
                "git commit -m \"Never; git push --force\"",
                "grep -r \"git push --force\" docs",
                "make # ; git push --force",
                "cat > notes.md <<EOF\ngit push --force\nEOF",
                ""
            })
    void textThatOnlyNamesItIsNoCommand(String script) {
        assertThat(causes(script)).isEmpty();
    }

    @Test
    void brokenShellTextDoesNotHideTheCommandBeforeIt() {
        List<String> pieces =
                List.of(("'|\"|`|$(|(|)|\\|<<|<<<|>|>&|&|;|#|\n| |a|EOF|sh -c |eval |sudo |timeout |git -C "
                                + "|find |-exec |x=|$'|cd |sed -i |git")
                        .split("\\|", -1));
        for (int seed = 0; seed < 3_000; seed++) {
            Random random = new Random(seed);
            String script = "git push --force\n" + drawn(random, pieces, 1 + random.nextInt(14), "");

            assertThat(causes(script)).as("seed %d", seed).contains("git push --force");
        }
    }

    @Test
    void pathsMatchAsInGit(@TempDir Path folder) throws IOException {
        TestRepo repo = new Sandbox(folder).emptyRepo("shop");
        List<String> parts = List.of("a", "b", "ab", "*", "**", "a*", "?", "*.c", "[ab]", "[!a]", "[a-c]b");
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            List<String> patterns = new ArrayList<>();
            for (int i = random.nextInt(3); i >= 0; i--) {
                patterns.add(drawn(random, List.of("", "", "/", "!"), 1, "")
                        + drawn(random, parts, 1 + random.nextInt(3), "/")
                        + drawn(random, List.of("", "", "/"), 1, ""));
            }
            List<String> paths = Stream.generate(
                            () -> drawn(random, List.of("a", "b", "ab", "a.c"), 1 + random.nextInt(4), "/"))
                    .limit(40)
                    .toList();
            repo.write(".gitignore", String.join("\n", patterns));

            List<String> ignored = repo.tryGit(Stream.concat(Stream.of("check-ignore"), paths.stream())
                            .toArray(String[]::new))
                    .text()
                    .lines()
                    .toList();

            assertThat(paths.stream()
                            .filter(path ->
                                    PathPatterns.catching(patterns, path).isPresent()))
                    .as("seed %d: %s", seed, patterns)
                    .containsExactlyElementsOf(ignored);
        }
    }

    private static List<String> causes(String script) {
        Environment environment = new Environment(Path.of("/shop"), Map.of("HOME", "/home/user"));
        Action action = Action.ofCommands(Script.commandsIn(script), new Place.Outside("No repository"), environment);
        return List.copyOf(FORCE.causesIn(action));
    }

    private static String drawn(Random random, List<String> pieces, int count, String separator) {
        return random.ints(count, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining(separator));
    }
}
