package dev.repomem.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repomem.system.Subprocess;
import dev.repomem.testing.Sandbox;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The real manifest and script, around a launcher whose "build" waits while the home folder has a file "hold". */
@Timeout(120)
class PluginTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Sandbox sandbox;
    private JsonNode manifest;
    private Path plugin;
    private Path builds;
    private Path hold;
    private Path copy;

    @BeforeEach
    void installThePlugin(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(Files.createDirectory(folder.resolve("l'été \"1\"")));
        manifest = JSON.readTree(Path.of(".claude-plugin/plugin.json").toFile());
        plugin = Files.createDirectory(sandbox.root().resolve("plugin"));
        builds = sandbox.home().resolve("builds");
        hold = sandbox.home().resolve("hold");
        copy = sandbox.home().resolve("copy");
        sandbox.set("PATH", "/usr/bin:/bin");
        sandbox.set("CHECKOUT", Path.of("").toAbsolutePath().toString());
        sandbox.set("CLAUDE_PLUGIN_ROOT", plugin.toString());
        sandbox.set("CLAUDE_PLUGIN_DATA", sandbox.root().resolve("data").toString());
        shell("""
                cp -R "$CHECKOUT/.claude-plugin" . && mkdir -p .mvn src/main hooks skills .memory-example &&
                touch pom.xml mvnw""");
        Sandbox.script(plugin.resolve("bin/repomem"), """
                case $1 in
                --version)
                    echo build >>~/builds
                    while [ -e ~/hold ]; do sleep 0.05; done
                    [ ! -e ~/broken ] || { echo 'repomem: no "JDK"' >&2; exit 1; } ;;
                install)
                    mkdir -p ~/copy/bin ~/.local/bin && cp "$0" ~/copy/bin && touch ~/copy/repomem.jar
                    cp -p ~/command ~/.local/bin/draft && mv ~/.local/bin/draft ~/.local/bin/repomem ;;
                serve) while read -r line; do echo "served $line"; done ;;
                esac""");
        new UserCommand(sandbox.home().resolve("command")).pointAt(copy.resolve("bin/repomem"));
    }

    @AfterEach
    void letTheJobEnd() throws IOException {
        Files.deleteIfExists(hold);
        awaitBuilds(0);
    }

    @Test
    void theManifestHasTheProjectsVersionAndTheVeryServerThatInitWrites() throws IOException {
        assertThat(Path.of("pom.xml"))
                .content()
                .contains("\n  <version>" + manifest.get("version").textValue() + "</version>");
        ObjectNode server = manifest.at("/mcpServers/repomem").deepCopy();
        server.remove("env");
        assertThat((JsonNode) server)
                .isEqualTo(JSON.readTree(Bundled.text("hooks/mcp.json")).at("/mcpServers/repomem"));
    }

    @Test
    void theFirstSessionIsToldOfTheBuildAndDoesNotWaitForIt() throws IOException {
        Files.createFile(hold);

        assertThat(startSession()).contains("being built", "~/.local/bin/repomem", "build.log");
        shell("until [ -e ~/builds ]; do sleep 0.05; done");
        shell("sh .claude-plugin/bin/repomem job || true");
        Files.delete(hold);
        awaitBuilds(1);

        assertThat(startSession()).isEmpty();
        assertThat(builds).content().hasLineCount(1);
        assertThat(sandbox.root().resolve("data/build")).doesNotExist();
    }

    @Test
    void theServerAnswersDuringTheBuildAndThenHandsOver() throws IOException {
        Files.createFile(hold);
        JsonNode server = manifest.at("/mcpServers/repomem");
        ProcessBuilder builder =
                new ProcessBuilder("sh", "-c", server.at("/args/1").textValue());
        builder.environment().clear();
        builder.environment().putAll(sandbox.environment(plugin).variables());
        builder.environment()
                .compute(
                        "PATH",
                        (name, path) -> server.at("/env/PATH")
                                .textValue()
                                .replace("${CLAUDE_PLUGIN_ROOT}", plugin.toString())
                                .replace("${PATH}", path));
        Process process = builder.start();
        try (PrintStream requests = new PrintStream(process.getOutputStream(), true, UTF_8)) {
            BufferedReader replies = process.inputReader(UTF_8);
            requests.println("{\"id\": \"probe\", \"method\": \"server/discover\"}");
            requests.println("{\"method\":\"initialize\",\"params\":{},\"id\":0}");
            requests.println("{\"method\":\"notifications/initialized\"}");
            requests.println("{\"method\":\"tools/list\",\"id\":1}");

            assertThat(replies.readLine()).contains("\"id\":\"probe\"", "-32601");
            assertThat(JSON.readTree(replies.readLine())
                            .at("/result/capabilities/tools/listChanged")
                            .booleanValue())
                    .isTrue();
            assertThat(replies.readLine()).isEqualTo("{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{\"tools\":[]}}");

            Files.delete(hold);
            String line = replies.readLine();
            if (line.contains("\"ping\"")) {
                requests.println("{\"id\":\"installed\",\"result\":{}}");
                line = replies.readLine();
            }
            assertThat(line).contains("notifications/tools/list_changed");
            requests.println("the next request");
            assertThat(replies.lines()
                            .filter(reply -> !reply.contains("\"ping\""))
                            .findFirst())
                    .contains("served the next request");
        } finally {
            process.destroy();
        }
    }

    @Test
    void anUpdateReplacesThePluginsOwnCopyButNoOther() throws IOException {
        startSession();
        awaitBuilds(1);

        Files.writeString(plugin.resolve("src/main/New.java"), "new");
        assertThat(startSession()).contains("building its update");
        awaitBuilds(2);
        assertThat(startSession()).isEmpty();

        Files.delete(copy.resolve("plugin-sources"));
        Files.writeString(plugin.resolve("src/main/New.java"), "newer");
        assertThat(startSession()).isEmpty();
    }

    @Test
    void aFailureIsToldToTheNextSessionWhichTriesAgain() throws IOException {
        Path broken = Files.createFile(sandbox.home().resolve("broken"));
        startSession();
        awaitBuilds(1);
        Files.delete(broken);

        assertThat(startSession()).contains("The last try ended with: repomem: no \"JDK\"");
        awaitBuilds(2);
        assertThat(startSession()).isEmpty();
    }

    @Test
    void aKilledJobAndARemovedCopyAreMended() throws IOException {
        shell("mkdir -p ../data ~/.local/bin && ln -s $$ ../data/build.lock && cp -p ~/command ~/.local/bin/repomem");

        assertThat(startSession()).contains("being built");
        awaitBuilds(1);
        assertThat(copy.resolve("repomem.jar")).exists();
    }

    /** Returns what the hook tells the person. */
    private String startSession() throws IOException {
        String answer =
                shell(manifest.at("/hooks/SessionStart/0/hooks/0/command").textValue());
        return answer.isEmpty()
                ? ""
                : JSON.readTree(answer).get("systemMessage").textValue();
    }

    private void awaitBuilds(int count) throws IOException {
        shell("touch ~/builds; until [ $(wc -l <~/builds) -ge " + count
                + " ] && [ ! -h ../data/build.lock ]; do sleep 0.05; done");
    }

    private String shell(String script) throws IOException {
        Subprocess.Result result =
                Subprocess.run(sandbox.environment(plugin), List.of("/bin/sh", "-c", script), LauncherFixture.LIMIT);
        assertThat(result.exitCode()).as(result.errors()).isZero();
        return result.text();
    }
}
