package dev.repomem.setup;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.repomem.system.Subprocess;
import dev.repomem.testing.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs {@code mvnw} against a loopback server that serves a small stand-in for Maven's archive. */
class MvnwTest {
    private static final Path REAL_SCRIPT = Path.of("mvnw").toAbsolutePath();
    private static final String ARCHIVE_PATH = "/3.9.16/binaries/apache-maven-3.9.16-bin.tar.gz";

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private Sandbox sandbox;
    private HttpServer server;
    private Path pinnedToStandIn;

    @BeforeEach
    void serveAnArchive(@TempDir Path folder) throws Exception {
        sandbox = new Sandbox(Files.createDirectory(folder.resolve("dé mo")));
        Sandbox.script(sandbox.root().resolve("apache-maven-3.9.16/bin/mvn"), "printf '%s|' pinned \"$@\"");
        byte[] archive = run("tar", "-czf", "-", "apache-maven-3.9.16").bytes();
        String checksum =
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-512").digest(archive));
        pinnedToStandIn = sandbox.root().resolve("mvnw");
        Sandbox.script(pinnedToStandIn, Files.readString(REAL_SCRIPT).replaceFirst("[0-9a-f]{128}", checksum));

        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext(ARCHIVE_PATH, exchange -> {
            requests.add(exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(200, archive.length);
            exchange.getResponseBody().write(archive);
            exchange.close();
        });
        server.start();
        sandbox.set("MVNW_BASE_URL", baseUrl());
        installMaven("3.6.3");
    }

    @AfterEach
    void stopServing() {
        server.stop(0);
    }

    @ParameterizedTest
    @CsvSource({
        "3.8.6, pinned",
        "2.10.9, pinned",
        "unknown, pinned",
        "3.8.7, installed",
        "3.10.0, installed",
        "4.0.0-rc-4, installed"
    })
    void anInstalledMavenIsUsedIfItIsNewEnough(String version, String used) throws IOException {
        installMaven(version);

        assertThat(run(pinnedToStandIn.toString(), "a b", "c").text()).isEqualTo(used + "|a b|c|");
    }

    @Test
    void thePinnedMavenIsFetchedOnce() throws IOException {
        run(pinnedToStandIn.toString());

        assertThat(run(pinnedToStandIn.toString()).text()).isEqualTo("pinned|");
        assertThat(requests).containsExactly(ARCHIVE_PATH);
        assertThat(stored()).containsExactly("apache-maven-3.9.16");
    }

    @Test
    void aMachineWithNeitherMavenNorCurlFetchesWithJava() throws IOException {
        Path tools = Files.createDirectory(sandbox.root().resolve("tools"));
        for (String tool : List.of("cat", "gzip", "mkdir", "mktemp", "mv", "rm", "sha512sum", "shasum", "tar")) {
            for (Path program :
                    Subprocess.find(sandbox.environment(tools), tool).stream().toList()) {
                Sandbox.script(tools.resolve(tool), "exec '" + program + "' \"$@\"");
            }
        }
        sandbox.set("PATH", tools.toString());

        Subprocess.Result result = run(pinnedToStandIn.toString());

        assertThat(result.text()).as(result.errors()).isEqualTo("pinned|");
    }

    @Test
    void aDownloadWithAnotherChecksumIsThrownAwayUnrun() throws IOException {
        Subprocess.Result result = run(REAL_SCRIPT.toString());

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.text()).isEmpty();
        assertThat(result.errors()).contains("does not have the expected SHA-512");
        assertThat(stored()).isEmpty();
    }

    @Test
    void aFailedDownloadSaysWhatToDo() throws IOException {
        sandbox.set("MVNW_BASE_URL", baseUrl() + "/elsewhere");

        Subprocess.Result result = run(REAL_SCRIPT.toString());

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.errors()).contains("cannot fetch", "Install Maven 3.8.7 or newer");
        assertThat(stored()).isEmpty();
    }

    private void installMaven(String version) throws IOException {
        sandbox.standIn("mvn", """
                case $* in
                *-v) printf '\\033[1mApache Maven VERSION\\033[m\\nJava version: 17.0.1\\n' ;;
                *) printf '%s|' installed "$@" ;;
                esac""".replace("VERSION", version));
    }

    private String baseUrl() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private String[] stored() {
        return sandbox.home().resolve(".m2/wrapper").toFile().list();
    }

    private Subprocess.Result run(String... command) throws IOException {
        return Subprocess.run(sandbox.environment(sandbox.root()), List.of(command), Duration.ofMinutes(1));
    }
}
