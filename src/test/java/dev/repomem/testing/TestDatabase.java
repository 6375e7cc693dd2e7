package dev.repomem.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.database.Database;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** An empty database of one test's own, on the server that {@code .ci/postgres} runs. Closing it drops it. */
public final class TestDatabase implements AutoCloseable {
    private static final String SERVER = System.getenv("REPOMEM_TEST_DATABASE_URL");
    private static final String CONTROL = System.getenv("REPOMEM_TEST_DATABASE_CONTROL");
    private static final ServerTurn TURN = new ServerTurn(Path.of(CONTROL + ".lock"));

    private final String name = "test_" + UUID.randomUUID().toString().replace("-", "");
    private final List<Database> opened = new ArrayList<>();

    public TestDatabase() {
        TURN.take();
        administer("CREATE DATABASE " + name);
    }

    public static boolean isAvailable() {
        return SERVER != null;
    }

    /** Returns the value for {@code REPOMEM_DATABASE_URL}. */
    public String url() {
        return URI.create(SERVER).resolve(name).toString();
    }

    public String password() {
        return URI.create(SERVER).getUserInfo().split(":", 2)[1];
    }

    /** Opens a pool, as one replica would. It is closed with this. */
    public Database open() {
        Database database = Database.open(url());
        synchronized (opened) {
            opened.add(database);
        }
        return database;
    }

    /** Stops the whole server as a crash would. The test must start it again, whatever happens. */
    public static void stopServer() {
        control("stop");
    }

    public static void startServer() {
        control("start");
    }

    public static void restartServer() {
        stopServer();
        startServer();
    }

    @Override
    public void close() {
        try {
            opened.forEach(Database::close);
            administer("DROP DATABASE " + name + " WITH (FORCE)");
        } finally {
            TURN.release();
        }
    }

    private void administer(String command) {
        URI server = URI.create(SERVER);
        String url = "jdbc:postgresql://" + server.getHost() + ":" + server.getPort() + server.getPath();
        try (Connection connection =
                        DriverManager.getConnection(url, server.getUserInfo().split(":", 2)[0], password());
                Statement statement = connection.createStatement()) {
            statement.execute(command);
        } catch (SQLException e) {
            throw new IllegalStateException(command, e);
        }
    }

    private static void control(String action) {
        try {
            Process process = new ProcessBuilder(CONTROL, action)
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(process.waitFor()).as(output).isZero();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
