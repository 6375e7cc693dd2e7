package dev.repomem.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repomem.system.Environment;
import dev.repomem.system.UserError;
import dev.repomem.testing.NeedsDatabase;
import dev.repomem.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;

class DatabaseTest {
    @Test
    void bothFormsOfUrlAreRead() {
        PGSimpleDataSource libpq =
                Address.parse("postgres://me:a+b%2Fc@127.0.0.1:6543/notes?sslmode=require&connectTimeout=9");
        PGSimpleDataSource jdbc = Address.parse("jdbc:postgresql://127.0.0.1/notes?user=me&password=abc");

        assertThat(libpq.getUser()).isEqualTo("me");
        assertThat(libpq.getPassword()).isEqualTo("a+b/c");
        assertThat(libpq.getPortNumbers()).containsExactly(6543);
        assertThat(libpq.getSslMode()).isEqualTo("require");
        assertThat(libpq.getConnectTimeout()).isEqualTo(9);
        assertThat(List.of(jdbc.getUser(), jdbc.getPassword(), jdbc.getDatabaseName()))
                .containsExactly("me", "abc", "notes");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mysql://me:hunter2@127.0.0.1/x",
                "postgresql://me:hunter2/x@127.0.0.1/x",
                "postgresql://me:hunter2%@127.0.0.1/x",
                "postgresql://me:hunter2@127.0.0.1:port/x",
                "postgresql://me:hunter2@127.0.0.1",
                "hunter2"
            })
    void aBadUrlIsRefusedWithoutBeingShown(String url) {
        assertThatThrownBy(() -> Address.parse(url))
                .isInstanceOf(UserError.class)
                .hasMessage("The setting database_url is not a PostgreSQL URL")
                .hasNoCause();
    }

    @Test
    @NeedsDatabase
    void replicasMayStartTogetherButNotOnANewerSchema() {
        try (TestDatabase test = new TestDatabase()) {
            List<CompletableFuture<Database>> replicas = IntStream.range(0, 4)
                    .mapToObj(i -> CompletableFuture.supplyAsync(test::open, task -> new Thread(task).start()))
                    .toList();
            assertThat(replicas).allMatch(replica -> replica.join().isReachable());

            replicas.get(0).join().transaction(sql -> sql.update("""
                    INSERT INTO repomem.migrations
                        (installed_rank, version, description, type, script, installed_by, execution_time, success)
                    VALUES (999, '999', 'later', 'SQL', 'V999__later.sql', 'test', 0, true)"""));
            assertThatThrownBy(test::open).hasMessage("The schema repomem was made by another release of repomem");
        }
    }

    @Test
    @NeedsDatabase
    void failuresShowNeitherPasswordNorValuesAndUndoTheTransaction() {
        try (TestDatabase test = new TestDatabase()) {
            assertThatThrownBy(() -> Database.open(test.url().replace(test.password(), "hunter2")))
                    .hasMessageContaining("password authentication failed")
                    .hasMessageNotContaining("hunter2")
                    .hasNoCause();

            Database database = test.open();
            database.transaction(sql -> sql.update("CREATE TABLE numbers (n int)"));
            assertThatThrownBy(() -> database.transaction(sql -> sql.update("INSERT INTO numbers VALUES (1)")
                            + sql.update("INSERT INTO numbers VALUES (?::int)", "hunter2")))
                    .hasMessage("The database refused a statement (SQLSTATE 22P02); its log has the cause");
            assertThat(numbers(database)).isEmpty();
        }
    }

    @Test
    @NeedsDatabase
    void thePasswordMayBeInTheHomeThatTheEnvironmentNames(@TempDir Path home) throws IOException {
        try (TestDatabase test = new TestDatabase()) {
            Files.writeString(home.resolve(".pgpass"), "*:*:*:*:" + test.password() + "\n");
            String url = test.url().replace(":" + test.password(), "");

            try (Database database = Database.configured(
                            new Environment(home, Map.of("HOME", home.toString(), "REPOMEM_DATABASE_URL", url)))
                    .orElseThrow()) {
                assertThat(database.isReachable()).isTrue();
            }
        }
    }

    @Test
    @NeedsDatabase
    void pgvectorInAnotherSchemaIsExplained() {
        try (TestDatabase test = new TestDatabase()) {
            test.open()
                    .transaction(sql ->
                            sql.update("CREATE SCHEMA extensions; ALTER EXTENSION vector SET SCHEMA extensions"));

            assertThatThrownBy(test::open).hasMessageContaining("not in the schema public");
        }
    }

    @Test
    @NeedsDatabase
    void workThatARestartInterruptsTakesEffectOnce() {
        try (TestDatabase test = new TestDatabase()) {
            Database database = test.open();
            database.transaction(sql -> sql.update("CREATE TABLE numbers (n int)"));
            AtomicInteger attempts = new AtomicInteger();

            database.transaction(sql -> {
                sql.update("INSERT INTO numbers VALUES (1)");
                if (attempts.incrementAndGet() == 1) {
                    TestDatabase.restartServer();
                }
                return sql.update("INSERT INTO numbers VALUES (2)");
            });

            assertThat(attempts).hasValue(2);
            assertThat(numbers(database)).containsExactly(1, 2);
        }
    }

    @Test
    @NeedsDatabase
    void anOlderSchemaIsBroughtUpToDate() {
        try (TestDatabase test = new TestDatabase()) {
            Flyway.configure()
                    .dataSource(Address.parse(test.url()))
                    .schemas(Migrations.KEPT)
                    .table("migrations")
                    .locations("classpath:dev/repomem/database/kept")
                    .target("1")
                    .load()
                    .migrate();

            List<String> versions = test.open()
                    .read(sql -> sql.list(
                            "SELECT version FROM repomem.migrations WHERE version IS NOT NULL ORDER BY installed_rank",
                            row -> row.getString(1)));

            assertThat(versions).startsWith("1").hasSizeGreaterThan(1);
        }
    }

    private static List<Integer> numbers(Database database) {
        return database.read(sql -> sql.list("SELECT n FROM numbers ORDER BY n", row -> row.getInt(1)));
    }
}
