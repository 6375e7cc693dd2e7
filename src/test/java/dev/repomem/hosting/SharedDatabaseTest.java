package dev.repomem.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.database.Database;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.NeedsDatabase;
import dev.repomem.testing.TestDatabase;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.Test;

@NeedsDatabase
class SharedDatabaseTest extends InRepository {
    @Test
    void replicasShareEachTokensJournalAndKeepNoneThatTheDatabaseRefused() throws IOException {
        TestRepo clone = sandbox.cloneOf(repo, "second/shop");
        try (TestDatabase postgres = new TestDatabase();
                ServedTools one = new ServedTools(clock, Optional.of(postgres.open()), repo);
                ServedTools two = new ServedTools(clock, Optional.of(postgres.open()), clone)) {
            ServedTools.Token here = one.writer("Ann", "shop");
            ServedTools.Token there = two.writer("Ann", "shop");

            String first = here.id(
                    "store_session", "summary", "The tapir import failed", "outcome", "failed", "tags", "import");
            String second = there.id(
                    "store_session", "summary", "The tapir import failed again", "outcome", "failed", "tags", "import");
            assertThat(here.call("check_patterns")).contains("2 sessions failed", first, second);
            assertThat(there.search("query", "tapir")).containsExactlyInAnyOrder(first, second);
            assertThat(two.writer("Bea", "shop").search("query", "tapir")).isEmpty();

            there.call("update", "id", first, "summary", "Renamed");
            here.call("delete", "id", second);
            assertThat(here.call("get", "id", first)).contains("Renamed");
            assertThat(there.search("kind", "session")).containsExactly(first);

            Database direct = postgres.open();
            direct.read(sql -> sql.update("ALTER TABLE journal_records ADD CONSTRAINT closed CHECK (false) NOT VALID"));
            assertThat(here.failure("store_session", "summary", "Never saved", "outcome", "completed"))
                    .startsWith("The database refused a statement");
            assertThat(here.search("kind", "session")).containsExactly(first);
            direct.read(sql -> sql.update("ALTER TABLE journal_records DROP CONSTRAINT closed"));
            String third = here.id("store_session", "summary", "Saved", "outcome", "completed");

            try (ServedTools fresh = new ServedTools(clock, Optional.of(direct), sandbox.cloneOf(repo, "third/shop"))) {
                assertThat(fresh.writer("Ann", "shop").search("kind", "session"))
                        .containsExactlyInAnyOrder(first, third);
            }
        }
    }

    @Test
    void theTeamsEntriesAreIndexedInTheDatabase() throws IOException {
        try (TestDatabase postgres = new TestDatabase();
                ServedTools server = new ServedTools(clock, Optional.of(postgres.open()), repo)) {
            String id = server.writer("Ann", "shop").id("write", "content", "Tapirs are imported at night");

            assertThat(server.writer("Bea", "shop").search("query", "tapir")).containsExactly(id);
            assertThat(repo.root().resolve(".git/repomem/served/index")).doesNotExist();
        }
    }
}
