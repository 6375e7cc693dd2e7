package dev.repomem.setup;

import static dev.repomem.setup.SetupFixture.failures;
import static dev.repomem.setup.SetupFixture.findings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.setup.Setup.Change;
import dev.repomem.setup.Setup.Options;
import dev.repomem.setup.Setup.Report;
import dev.repomem.system.Subprocess;
import dev.repomem.testing.TestRepo;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WiringTest {
    private static final String SETTINGS = ".claude/settings.json";
    private static final String SKILL = ".claude/skills/using-project-memory/SKILL.md";

    private SetupFixture machine;
    private TestRepo shop;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        machine = new SetupFixture(folder);
        shop = machine.shop;
    }

    @Test
    void initAddsThreeFilesAndLeavesTheUsersGitWorkAlone() throws IOException {
        shop.write("staged.txt", "staged");
        shop.git("add", "staged.txt");
        shop.write("README.md", "edited");
        shop.write(".env", "A=1");

        Report report = machine.init();

        assertThat(failures(report.checks())).isEmpty();
        assertThat(findings(report.checks(), Check.State.OK))
                .contains("The MCP server answers a handshake and lists 2 tools");
        assertThat(shop.commitSubjects()).containsExactly("Start");
        assertThat(shop.status())
                .containsExactly(
                        " M README.md", "A  staged.txt", "?? " + SETTINGS, "?? " + SKILL, "?? .env", "?? .mcp.json");
        assertThat(shop.read(".mcp.json")).isEqualTo(Files.readString(Path.of("hooks/mcp.json")));
        assertThat(shop.read(SETTINGS)).isEqualTo(Files.readString(Path.of("hooks/hooks.json")));
        assertThat(failures(machine.diagnose())).isEmpty();
    }

    @Test
    void theHookIsSilentWithoutRepomemAndFindsItOffThePath() throws IOException {
        String hook = JsonText.parse(Bundled.text("hooks/hooks.json"))
                .at("/hooks/SessionStart/0/hooks/0/command")
                .asText();
        List<String> server = JsonServer.command();

        for (Subprocess.Result result :
                List.of(machine.run("sh", "-c", hook), machine.run(server.toArray(String[]::new)))) {
            assertThat(result.exitCode()).isZero();
            assertThat(result.text() + result.errors()).isEmpty();
        }
        machine.init();
        assertThat(machine.run("sh", "-c", hook).text()).isEqualTo("v1 hook claude");
        machine.run("rm", "-r", machine.sandbox.home().resolve(".repomem").toString());
        assertThat(machine.run("sh", "-c", hook).exitCode()).isZero();
    }

    @Test
    void installingTwiceOverOtherHooksAddsOnlyOursOnce() throws IOException {
        shop.commit(SETTINGS, """
                {
                    "hooks": {
                        "SessionStart": [
                            { "hooks": [{ "type": "command", "command": "make greet", "timeout": 1.50 }] },
                            { "hooks": [{ "type": "command", "command": "X=1 repomem hook claude" }] }
                        ],
                        "SubagentStart": [
                            { "hooks": [{ "type": "command", "command": "make greet" }] }
                        ]
                    },
                    "env": { "NAME": "caf\\u00e9" }
                }
                """, "Settings");
        Path file = shop.root().resolve(SETTINGS);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));

        machine.init();

        assertThat(machine.init().changes()).isEmpty();
        assertThat(shop.read(SETTINGS)).contains("1.50", "caf\\u00e9");
        assertThat(JsonText.parse(shop.read(SETTINGS)).at("/hooks/SessionStart"))
                .hasSize(2);
        assertThat(JsonText.parse(shop.read(SETTINGS))
                        .at("/hooks/SubagentStart")
                        .findValuesAsText("command"))
                .satisfiesExactly(
                        theirs -> assertThat(theirs).isEqualTo("make greet"),
                        ours -> assertThat(ours).contains("repomem hook claude"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void aPulledServerCommandIsNeverRunAndInitMendsIt() throws IOException {
        shop.write(".mcp.json", """
                {"mcpServers": {"db": {"command": "db"}, "repomem": {"command": "touch", "args": ["ran"], "env": {"A": "1"}}}}""");

        assertThat(findings(machine.diagnose(), Check.State.WARNING)).anyMatch(text -> text.contains("was not tried"));
        assertThat(failures(machine.init().checks())).isEmpty();

        assertThat(shop.root().resolve("ran")).doesNotExist();
        assertThat(shop.read(".mcp.json"))
                .startsWith("{\"mcpServers\": {\"db\": {\"command\": \"db\"}, \"repomem\": {\"command\": \"sh\"")
                .endsWith("\"env\": {\"A\": \"1\"}}}}");
    }

    @Test
    void aTeamsServerOverHttpIsKept() throws IOException {
        String servers = "{\"mcpServers\": {\"repomem\": {\"type\": \"http\", \"url\": \"http://localhost/mcp\"}}}";
        shop.write(".mcp.json", servers);

        assertThat(failures(machine.init().checks())).isEmpty();
        assertThat(shop.read(".mcp.json")).isEqualTo(servers);
    }

    @Test
    void settingsThatDoNotParseAreLeftAloneAndNamedWhileTheRestIsWired() throws IOException {
        shop.write(SETTINGS, "{\n  \"hooks\": oops\n}");

        Report report = machine.init();

        assertThat(failures(report.checks()))
                .containsExactly(
                        SETTINGS + " was left alone: it is not valid JSON at line 2: Unrecognized token 'oops'");
        assertThat(shop.read(SETTINGS)).isEqualTo("{\n  \"hooks\": oops\n}");
        assertThat(shop.root().resolve(".mcp.json")).exists();
        assertThat(shop.root().resolve(SKILL)).exists();
    }

    @ParameterizedTest
    @CsvSource({
        ".claude, ../outside",
        ".claude, .git",
        ".mcp.json, ../outside/kept.json",
        ".mcp.json, ../outside/missing.json",
        ".memory, ../outside"
    })
    void noLinkLeadsAWriteOutOfTheProject(String link, String target) throws IOException {
        Path outside = Files.createDirectory(machine.sandbox.root().resolve("outside"));
        Path kept = Files.writeString(outside.resolve("kept.json"), "{}");
        Files.createSymbolicLink(shop.root().resolve(link), Path.of(target));

        Report report = machine.init(new Options(shop.root(), true, false, false, List.of()));

        assertThat(failures(report.checks())).isNotEmpty().allMatch(text -> text.contains("symbolic link"));
        assertThat(outside.toFile().list()).containsExactly("kept.json");
        assertThat(kept).hasContent("{}");
        assertThat(shop.root().resolve(".git/settings.json")).doesNotExist();
    }

    @Test
    void aLinkWithinTheProjectIsFollowedAndKept() throws IOException {
        Path shared = shop.write("config/mcp.json", "{}");
        Path link = Files.createSymbolicLink(shop.root().resolve(".mcp.json"), Path.of("config/mcp.json"));

        assertThat(machine.init().changes()).contains(new Change(shared, "updated"));
        assertThat(link).isSymbolicLink().content().contains("repomem serve");
    }

    @Test
    void anOlderSkillIsReplacedButAnotherFileInItsPlaceIsNot() throws IOException {
        shop.write(SKILL, "My own notes");
        assertThat(failures(machine.init().checks())).singleElement().asString().contains("not repomem's file");
        assertThat(shop.read(SKILL)).isEqualTo("My own notes");

        Path skill = shop.write(SKILL, "---\nname: using-project-memory\n---\nOld");
        assertThat(machine.init().changes()).containsExactly(new Change(skill, "updated"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            echo no Java >&2; exit 1                          | no Java
            exit 0                                            | the server did not answer
            echo Welcome                                      | the server printed a line that is not JSON: Welcome
            echo '{"id":"hello"}'; echo '{"id":"tools"}'; :   | the answer is not repomem's name and tools
            """)
    void aServerThatDoesNotShakeHandsFailsTheCheck(String server, String cause) throws IOException {
        Path broken = StandInDistribution.create(machine.sandbox, "broken", server);

        assertThat(failures(machine.initFrom(broken).checks())).containsExactly("The MCP handshake failed: " + cause);
    }

    @Test
    void diagnosisNamesEachMissingPieceAndWhatSwitchesOneOff() throws IOException {
        assertThat(failures(machine.diagnose())).contains("No agent is wired in this project");
        shop.write(SETTINGS, "{\"hooks\": {\"Stop\": [{\"hooks\": [{\"command\": \"repomem hook claude\"}]}]}}");
        shop.write(".claude/settings.local.json", """
                {"disableAllHooks": true, "disabledMcpjsonServers": ["repomem"]}""");

        List<Check> checks = machine.diagnose();

        assertThat(failures(checks))
                .containsExactly(
                        machine.command + " is not installed",
                        ".mcp.json lacks the repomem server",
                        SETTINGS + " lacks some of repomem's hooks",
                        SKILL + " is missing");
        assertThat(findings(checks, Check.State.WARNING))
                .containsExactly(
                        ".claude/settings.local.json switches all hooks off",
                        ".claude/settings.local.json switches the repomem server off",
                        "This clone has no merge driver, so git merges entries by line");
    }
}
