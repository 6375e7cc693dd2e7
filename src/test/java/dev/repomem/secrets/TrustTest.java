package dev.repomem.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.git.Git;
import dev.repomem.git.WorkTree;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrustTest {
    private static final String URL = "https://corp.test/acme/shop.git";

    private TestRepo repo;

    @BeforeEach
    void makeRepository(@TempDir Path folder) throws IOException {
        repo = new Sandbox(folder).emptyRepo("shop");
    }

    @Test
    void holdsFromGrantToRevocation() throws IOException {
        repo.git("remote", "add", "origin", URL);
        assertThat(trust().holds()).isFalse();

        trust().grant();
        assertThat(trust().holds()).isTrue();

        assertThat(trust().revoke()).isTrue();
        assertThat(trust().holds()).isFalse();
        assertThat(trust().revoke()).isFalse();
    }

    @Test
    void doesNotReachARemoteThatIsAddedLater() throws IOException {
        trust().grant();
        assertThat(trust().holds()).isTrue();

        repo.git("remote", "add", "origin", URL);
        assertThat(trust().holds()).isFalse();

        trust().grant();
        repo.git("remote", "set-url", "--push", "origin", "/srv/other.git");
        assertThat(trust().holds()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "https://me:word@corp.test/a/b, https://me:newer@corp.test/a/b, true",
        "ana@corp.test:shop, bo@corp.test:shop, false",
        "ext::login word, ext::login other, false"
    })
    void followsTheRepositoryAndCopiesNoPassword(String before, String after, boolean holds) throws IOException {
        repo.git("remote", "add", "origin", before);
        trust().grant();
        assertThat(trust().holds()).isTrue();

        repo.git("remote", "set-url", "origin", after);

        assertThat(trust().holds()).isEqualTo(holds);
        assertThat(repo.read(".git/config")).doesNotContain("word");
    }

    @Test
    void comesOnlyFromTheClonesOwnConfig() throws IOException {
        repo.git("remote", "add", "origin", URL);
        repo.git("config", "--global", "repomem.trustedRemote", URL);
        repo.git("config", "--file", "team.config", "repomem.trustedRemote", URL);
        repo.git("config", "include.path", "../team.config");
        repo.sandbox().set("GIT_CONFIG", repo.root().resolve("team.config").toString());
        repo.sandbox().set("GIT_CONFIG_COUNT", "1");
        repo.sandbox().set("GIT_CONFIG_KEY_0", "repomem.trustedRemote");
        repo.sandbox().set("GIT_CONFIG_VALUE_0", URL);

        assertThat(trust().holds()).isFalse();
    }

    private Trust trust() throws IOException {
        return new Trust(new Git(WorkTree.find(repo.root()).orElseThrow(), repo.environment()));
    }
}
