package dev.repomem.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Sandbox;
import dev.repomem.testing.TestRepo;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DriverRegistrationTest {
    private static final String FILE = ".memory/entries/it's a $note.yaml";
    private static final String ATTRIBUTES = ".git/info/attributes";

    private SetupFixture machine;
    private TestRepo shop;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        machine = new SetupFixture(folder);
        shop = machine.shop;
    }

    @Test
    void initRegistersItInTheCloneAndUninstallLeavesTheCloneAsItWas() throws IOException {
        shop.write(ATTRIBUTES, "*.png binary\n");
        String config = shop.read(".git/config");
        Setup.Options dry = new Setup.Options(shop.root(), false, false, true, List.of());

        assertThat(machine.init(dry).previews().get(shop.root().resolve(ATTRIBUTES)))
                .containsExactly("+ /.memory/entries/** merge=repomem");
        assertThat(SetupFixture.findings(machine.diagnose(), Check.State.WARNING))
                .contains("This clone has no merge driver, so git merges entries by line");

        machine.init();
        assertThat(shop.git("check-attr", "merge", FILE, "src/app.yaml"))
                .contains("note.yaml: merge: repomem", "app.yaml: merge: unspecified");
        assertThat(SetupFixture.findings(machine.diagnose(), Check.State.OK))
                .contains("This clone merges entries by field");

        machine.uninstall(new Setup.Options(shop.root(), false, false, false, List.of()));
        assertThat(shop.read(ATTRIBUTES)).isEqualTo("*.png binary\n");
        assertThat(shop.read(".git/config")).isEqualTo(config);
    }

    @Test
    void aDriverThatTheTeamChoseStays() throws IOException {
        shop.write(".gitattributes", ".memory/** filter=crypt merge=crypt\n");

        assertThat(registration().install(new Changes(false)))
                .containsExactly(registration().diagnose());

        assertThat(registration().diagnose().finding()).contains("merge=crypt");
        assertThat(shop.git("check-attr", "merge", FILE)).endsWith("merge: crypt");
    }

    @Test
    void aMissingOrBrokenRepomemGivesWayToGitsOwnMerge() throws IOException {
        registration().install(new Changes(false));
        shop.commit(FILE, "content: Use npm\n", "Add");
        shop.git("branch", "other");
        shop.commit(FILE, "content: Use pnpm\n", "Ours");
        shop.git("checkout", "other");
        shop.commit(FILE, "content: Use yarn\n", "Theirs");
        String marked = "<<<<<<< ours\ncontent: Use yarn\n=======\ncontent: Use pnpm\n>>>>>>> theirs\n";

        assertThat(shop.tryGit("merge", "main").exitCode()).isEqualTo(1);
        assertThat(shop.read(FILE)).isEqualTo(marked);

        shop.git("merge", "--abort");
        Sandbox.script(machine.command, "echo \"no Java for $7\" >&2; exit 1");
        assertThat(shop.tryGit("merge", "main").errors()).contains("no Java for " + FILE);
        assertThat(shop.read(FILE)).isEqualTo(marked);
    }

    private DriverRegistration registration() {
        return new DriverRegistration(shop.root(), shop.environment());
    }
}
