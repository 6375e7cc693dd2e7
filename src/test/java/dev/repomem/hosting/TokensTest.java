package dev.repomem.hosting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repomem.database.Database;
import dev.repomem.secrets.Masks;
import dev.repomem.system.Environment;
import dev.repomem.system.UserError;
import dev.repomem.testing.NeedsDatabase;
import dev.repomem.testing.TestClock;
import dev.repomem.testing.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TokensTest {
    @TempDir
    Path home;

    private Tokens open(Optional<Database> database) {
        return Tokens.in(database, new Environment(home, Map.of("HOME", home.toString())), new TestClock());
    }

    private static Tokens.Order order(String name) {
        return new Tokens.Order(
                name, "Zoë O'Neil", "zoe@example.test", List.of("shop", "a,b", "shop"), Set.of(Caller.Right.WRITE));
    }

    /** The operator and the server are two users of one store. */
    abstract static class Contract {
        Tokens operator;
        Tokens server;

        abstract String stored() throws IOException;

        @Test
        void aTokenWorksUntilItIsRevoked() throws IOException {
            String token = operator.create(order("zoe"));
            String other = operator.create(order("other"));
            Caller caller = server.check(token).orElseThrow().caller();

            assertThat(caller)
                    .isEqualTo(new Caller(
                            caller.id(),
                            "Zoë O'Neil",
                            "zoe@example.test",
                            List.of("shop", "a,b"),
                            Set.of(Caller.Right.WRITE)));
            assertThat(stored()).contains(Grant.hashOf(token)).doesNotContain(token.substring(5));
            assertThat(server.check(Grant.hashOf(token))).isEmpty();
            assertThat(server.check("rmem_" + Grant.hashOf(token))).isEmpty();

            operator.revoke("zoe");

            assertThat(server.check(token)).isEmpty();
            assertThat(server.check(other)).isPresent();
            assertThatThrownBy(() -> operator.revoke("zoe")).hasMessage("No token is called 'zoe'");
            assertThat(server.check(operator.create(order("zoe")))
                            .orElseThrow()
                            .caller()
                            .id())
                    .isNotEqualTo(caller.id());
        }

        @Test
        void tokensMadeAtOnceAreAllKeptAndANameOnlyOnce() throws IOException {
            List<String> made = new CopyOnWriteArrayList<>();
            IntStream.range(0, 8).parallel().forEach(i -> {
                try {
                    made.add((i % 2 == 0 ? operator : server).create(order("t" + i / 2)));
                } catch (UserError taken) {
                    assertThat(taken).hasMessageContaining("already");
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });

            assertThat(server.list()).extracting(Grant::name).containsExactly("t0", "t1", "t2", "t3");
            assertThat(server.list())
                    .extracting(Grant::hash)
                    .hasSameElementsAs(made.stream().map(Grant::hashOf).toList());
        }
    }

    @Nested
    class InAFile extends Contract {
        private Path file;

        @BeforeEach
        void openTwice() {
            operator = open(Optional.empty());
            server = open(Optional.empty());
            file = home.resolve(".repomem/server/tokens.json");
        }

        @Override
        String stored() throws IOException {
            assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
            return Files.readString(file);
        }

        @Test
        void formatOneKeepsOpening() throws IOException {
            Files.createDirectories(file.getParent());
            Files.copy(Path.of("src/test/resources/tokens-1.json"), file);

            assertThat(server.check("rmem_" + "0".repeat(64)).orElseThrow().caller())
                    .isEqualTo(new Caller(
                            "00112233aabbccdd",
                            "Test User",
                            "user@example.test",
                            List.of("shop"),
                            Set.of(Caller.Right.CREDENTIALS)));
        }

        @ParameterizedTest
        @ValueSource(
                strings = {"", "{\"format\": 1, \"tokens\": [{", "{\"format\": 1, \"tokens\": [{}]}", "{\"format\": 2}"
                })
        void aFileThatCannotBeReadAdmitsNobodyAndIsLeftAlone(String text) throws IOException {
            String token = operator.create(order("zoe"));
            assertThat(server.check(token)).isPresent();
            Files.writeString(file, text);

            assertThatThrownBy(() -> server.check(token)).isInstanceOf(UserError.class);
            assertThatThrownBy(() -> operator.create(order("other"))).isInstanceOf(UserError.class);
            assertThat(file).hasContent(text);
        }
    }

    @Nested
    @NeedsDatabase
    class InPostgres extends Contract {
        private final TestDatabase database = new TestDatabase();

        @BeforeEach
        void openTwice() {
            operator = open(Optional.of(database.open()));
            server = open(Optional.of(database.open()));
        }

        @AfterEach
        void drop() {
            database.close();
        }

        @Override
        String stored() {
            assertThat(home).isEmptyDirectory();
            return database.open()
                    .read(sql -> sql.list("SELECT tokens::text FROM tokens", row -> row.getString(1)))
                    .toString();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'', a@b, shop",
        "'a\nb', a@b, shop",
        "a <b>, a@b, shop",
        "..., a@b, shop",
        "a, a, shop",
        "a, a@b>, shop",
        "a, a@b, /srv/shop",
        "a, a@b, ..",
        "a, a@b, *",
        "a, a@b, ''"
    })
    void whatCouldNotBeAnAuthorOrAProjectIsRefused(String name, String email, String project) throws IOException {
        Tokens tokens = open(Optional.empty());

        assertThatThrownBy(() -> tokens.create(new Tokens.Order(name, name, email, List.of(project), Set.of())))
                .isInstanceOf(UserError.class);
        assertThat(tokens.list()).isEmpty();
    }

    @Test
    void theDetectorKnowsOurOwnTokens() throws IOException {
        assertThat(Masks.hide("see " + open(Optional.empty()).create(order("zoe"))))
                .isEqualTo("see [redacted: repomem-token]");
    }
}
