package dev.repomem.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.database.Database;
import dev.repomem.testing.NeedsDatabase;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.Shell;
import dev.repomem.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DropSharedIndexTest {
    @TempDir
    Path root;

    @Test
    void withoutADatabaseItSaysSo() throws IOException {
        Shell.Outcome outcome =
                new Shell(new Sandbox(root).environment(root), Clock.systemUTC()).run("index", "--drop-shared");

        assertThat(outcome.code()).isEqualTo(1);
        assertThat(outcome.err()).contains("There is no shared index, since database_url is not set");
    }

    @Test
    @NeedsDatabase
    void itEmptiesTheIndexAndLeavesTheOtherSchema() throws IOException {
        try (TestDatabase test = new TestDatabase()) {
            Sandbox sandbox = new Sandbox(root);
            sandbox.set("REPOMEM_DATABASE_URL", test.url());
            Shell shell = new Shell(sandbox.environment(root), Clock.systemUTC());
            Database database = test.open();
            database.transaction(sql -> sql.update("INSERT INTO corpora (project) VALUES ('shop')"));
            database.transaction(sql -> sql.update("CREATE TABLE repomem.kept AS SELECT 'precious'"));

            assertThat(shell.ok("index", "--drop-shared")).startsWith("The shared index is empty.");

            List<String> projects =
                    database.read(sql -> sql.list("SELECT project FROM corpora", row -> row.getString(1)));
            assertThat(projects).isEmpty();
            List<String> kept = database.read(sql -> sql.list("SELECT * FROM kept", row -> row.getString(1)));
            assertThat(kept).containsExactly("precious");
        }
    }
}
