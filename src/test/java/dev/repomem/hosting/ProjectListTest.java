package dev.repomem.hosting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectListTest {
    @TempDir
    Path folder;

    private List<ListedProject> read(String yaml) throws IOException {
        return ProjectList.read(Files.writeString(folder.resolve("projects.yaml"), yaml));
    }

    @Test
    void aProjectTakesWhatIsSetForAllUnlessItSaysOtherwise() throws IOException {
        assertThat(read("""
                review_branch: memory/review
                projects:
                  - git@forge.invalid:acme/shop.git
                  - url: repos/api/.git
                    branch: develop
                    review_branch: ""
                    fetch_seconds: 5
                """))
                .containsExactly(
                        new ListedProject(
                                "shop",
                                "git@forge.invalid:acme/shop.git",
                                Optional.empty(),
                                Optional.of("memory/review"),
                                Duration.ofSeconds(60)),
                        new ListedProject(
                                "api",
                                folder + "/repos/api/.git",
                                Optional.of("develop"),
                                Optional.empty(),
                                Duration.ofSeconds(5)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            projects: []                                              | must be a list
            projects: [a/shop, b/Shop.git]                            | a second project is named Shop
            projects: [{url: a, name: ../up}]                         | 'name' must be
            projects: [{name: a}]                                     | has no 'url'
            projects: [{url: a, branch: --force}]                     | 'branch' must be
            projects: [{url: a, review_branch: "a:b"}]                | 'review_branch' must be
            projects: [{url: a, branch: b, review_branch: b}]         | must differ
            projects: [{url: a, fetch_seconds: 0}]                    | 'fetch_seconds' must be
            projects: [{"https://u:hunter2@forge.invalid/a": b}]      | unknown key
            projects: ["https://u:hunter2/x@forge.invalid/a"]         | percent-encoded
            projects: ["https://u:hunter2@forge.invalid/a             | not valid YAML
            """)
    void aMistakeIsNamedWithItsLineAndWithoutThePassword(String yaml, String problem) {
        assertThatThrownBy(() -> read(yaml))
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll("projects.yaml:1: ", problem)
                .hasMessageNotContaining("hunter2");
    }
}
