package dev.repomem.setup;

import static dev.repomem.setup.SetupFixture.failures;
import static dev.repomem.setup.SetupFixture.findings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.setup.Setup.Options;
import dev.repomem.setup.Setup.Report;
import dev.repomem.system.Subprocess;
import dev.repomem.testing.Shell;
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
import org.junit.jupiter.params.provider.EnumSource;

class HostsTest {
    private static final String CLINE_SERVERS = ".cline/data/settings/cline_mcp_settings.json";

    private SetupFixture machine;
    private TestRepo shop;
    private TestRepo home;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        machine = new SetupFixture(folder);
        shop = machine.shop;
        home = new TestRepo(machine.sandbox, machine.sandbox.home());
    }

    @ParameterizedTest
    @EnumSource
    void eachHostIsWiredOnceWithNoAbsolutePathAndUnwiredWithoutATrace(Host host) throws IOException {
        assertThat(failures(machine.init(inShop(host)).checks())).isEmpty();

        assertThat(machine.init(inShop(host)).changes()).isEmpty();
        assertThat(failures(machine.diagnose())).isEmpty();
        assertThat(findings(machine.diagnose(), Check.State.OK))
                .contains(host.title() + " has the server, the hooks and the skill in this project");
        assertThat(shop.git("grep", "--untracked", "-h", "repomem"))
                .contains("repomem hook " + host.word())
                .doesNotContain(machine.sandbox.root().getParent().toString());

        assertThat(failures(machine.uninstall(inShop()).checks())).isEmpty();
        assertThat(shop.root().toFile().list()).containsOnly(".git", "README.md");
    }

    @ParameterizedTest
    @CsvSource({
        "hooks/hooks.json, claude",
        "hooks/codex/hooks.json, codex",
        "hooks/gemini/settings.json, gemini",
        "hooks/cursor/hooks.json, cursor",
        "hooks/cline/hook, cline"
    })
    void everyHookIsSilentForATeammateWithoutRepomem(String source, String host) throws IOException {
        String text = Bundled.text(source);
        List<String> commands = source.endsWith(".json")
                ? JsonText.parse(text).at("/hooks").findValuesAsText("command")
                : List.of(text);
        assertThat(commands).containsOnly(commands.get(0));

        Subprocess.Result without = machine.run("sh", "-c", commands.get(0));
        machine.init();

        assertThat(without.exitCode() + without.text() + without.errors()).isEqualTo("0");
        assertThat(machine.run("sh", "-c", commands.get(0)).text()).isEqualTo("v1 hook " + host);
    }

    @Test
    void hostsAreDetectedByTheirProgramTheirHomeFolderOrTheTeamsFiles() throws IOException {
        machine.sandbox.standIn("codex", "exit 1");
        home.write(".gemini/settings.json", "{}");
        shop.write(".clinerules/style.md", "Be brief.");

        Report report = machine.init();

        assertThat(shop.root().toFile().list())
                .containsOnly(".git", "README.md", ".agents", ".codex", ".gemini", ".cline", ".clinerules");
        assertThat(home.root().resolve(".cline")).doesNotExist();
        assertThat(String.join("\n", report.nextSteps())).contains("Codex: ", "/hooks", "Gemini CLI: ", "mcpServers");
        assertThat(failures(machine.diagnose())).isEmpty();
        assertThat(findings(machine.diagnose(), Check.State.OK))
                .contains("Cline has the hooks and the skill in this project");
    }

    @Test
    void uninstallGivesBackEveryCharacterOfSharedSettingsAndKeepsTheMemory() throws IOException {
        shop.write(".mcp.json", "{\"mcpServers\":{\"db\":{\"command\":\"db\"}}}");
        shop.write(".claude/settings.json", """
                {
                \t"hooks": {
                \t\t"Stop": [ { "hooks": [{ "command": "make lint" }] } ],
                \t\t"Notification": []
                \t}
                }""");
        shop.write(".codex/config.toml", "# Ours\nmodel = 'x' # fast\n\n[mcp_servers.db]\ncommand = 'db'\n# End\n");
        shop.write(".gemini/settings.json", "{\n  \"ui\": {\"theme\": 1.10}\n}\n");
        shop.write(".cursor/hooks.json", "{\"version\": 1, \"hooks\": {\"stop\": [{\"command\": \"say done\"}]}}");
        shop.write(".agents/skills/theirs/SKILL.md", "Theirs");
        shop.entry("note", "content: Kept\n");
        shop.git("add", ".");
        shop.git("commit", "-m", "Settings");

        machine.init(new Options(shop.root(), false, true, false, List.of(Host.values())));
        assertThat(shop.status()).filteredOn(line -> line.startsWith(" M")).hasSize(5);
        Report report = machine.uninstall(inShop());

        assertThat(shop.status()).isEmpty();
        assertThat(shop.root().resolve(".git/hooks/pre-push")).doesNotExist();
        assertThat(findings(report.checks(), Check.State.WARNING))
                .containsExactly("~/" + CLINE_SERVERS + " keeps the repomem server, which all your projects share");
        assertThat(machine.uninstall(inShop()).changes()).isEmpty();
    }

    @Test
    void uninstallTakesOurHandlerOutOfAGroupButLeavesWhatAPersonAdapted() throws IOException {
        String ours = JsonText.parse(Bundled.text("hooks/hooks.json"))
                .at("/hooks/Stop/0/hooks/0")
                .toString();
        String settings = "{\"hooks\": {\"Stop\": [{\"hooks\": [%s{\"command\": \"lint; repomem hook claude\"}]}]}}";
        shop.write(".claude/settings.json", settings.formatted(ours + ", "));

        Report report = machine.uninstall(inShop());

        assertThat(shop.read(".claude/settings.json")).isEqualTo(settings.formatted(""));
        assertThat(findings(report.checks(), Check.State.WARNING))
                .containsExactly(".claude/settings.json keeps repomem's hooks in a form that init did not write");
    }

    @Test
    void theSharedSkillStaysWhileAnotherHostReadsIt() throws IOException {
        machine.init(inShop(Host.CODEX, Host.GEMINI));

        machine.uninstall(inShop(Host.CODEX));

        assertThat(shop.root().toFile().list()).containsOnly(".git", "README.md", ".agents", ".gemini");
    }

    @Test
    void aPersonsWiringGoesWhereEachHostLooksAndNotIntoTheProject() throws IOException {
        machine.sandbox.set(
                "CODEX_HOME", machine.sandbox.root().resolve("codex").toString());
        Path dotfile = Files.writeString(machine.sandbox.root().resolve("dotfile.json"), "{}\n");
        Files.createSymbolicLink(
                Files.createDirectory(home.root().resolve(".gemini")).resolve("settings.json"), dotfile);
        Options everywhere = new Options(null, false, false, false, List.of(Host.values()));

        assertThat(failures(machine.init(everywhere).checks())).isEmpty();

        assertThat(shop.status()).isEmpty();
        assertThat(machine.sandbox.root().resolve("codex/hooks.json"))
                .content()
                .contains("REPOMEM_WIRING=user repomem hook codex");
        assertThat(dotfile).content().contains("repomem serve", "repomem hook gemini");
        assertThat(home.root().resolve("Documents/Cline/Hooks/TaskCancel")).isExecutable();
        assertThat(Files.getPosixFilePermissions(home.root().resolve(".claude.json")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(findings(machine.diagnose(), Check.State.OK))
                .filteredOn(finding -> finding.endsWith("in all your projects"))
                .hasSize(5);

        machine.uninstall(everywhere);
        assertThat(home.root().toFile().list()).containsOnly(".gitconfig", ".local", ".repomem", ".gemini");
        assertThat(dotfile).hasContent("{}");
    }

    @Test
    void aDryRunShowsOurLinesAloneAndChangesNothing() throws IOException {
        shop.commit(".mcp.json", "{\"mcpServers\": {\"db\": {\"env\": {\"KEY\": \"hidden\"}}}}", "Servers");
        shop.commit(".gemini/settings.json", "{\n  \"key\": \"hidden\"\n}\n", "Settings");

        Report report = machine.init(new Options(shop.root(), false, false, true, List.of(Host.values())));

        assertThat(shop.status()).isEmpty();
        assertThat(home.root().toFile().list()).containsOnly(".gitconfig");
        assertThat(report.previews().toString()).doesNotContain("hidden");
        assertThat(report.previews().get(shop.root().resolve(".gemini/settings.json")))
                .allMatch(line -> line.startsWith("+ "))
                .contains("+   \"mcpServers\": {", "+     \"BeforeAgent\": [");
        assertThat(machine.init(inShop(Host.values())).changes()).isEqualTo(report.changes());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CODEX  | .codex/config.toml           | model =                  | not valid TOML at line 1
            CODEX  | .codex/config.toml           | mcp_servers = {db = {}}  | not written as [mcp_servers.NAME] tables
            GEMINI | .gemini/settings.json        | {} // mine               | not valid JSON at line 1
            CURSOR | .cursor/hooks.json           | {"hooks": {"stop": 1}}   | /hooks/stop is not a list
            CLINE  | .clinerules/hooks/PreToolUse | echo mine                | it is another hook
            CLINE  | .clinerules                  | Be brief.                | .clinerules is a file
            """)
    void aFileThatCannotTakeOurPartIsLeftAloneByInitAndUninstall(Host host, String path, String text, String cause)
            throws IOException {
        shop.write(path, text);

        assertThat(failures(machine.init(inShop(host)).checks()))
                .singleElement()
                .matches(failure -> failure.startsWith(path) && failure.contains(cause));
        assertThat(failures(machine.diagnose()))
                .filteredOn(failure -> failure.startsWith(path))
                .hasSize(1);
        assertThat(failures(machine.uninstall(inShop()).checks())).isEmpty();
        assertThat(shop.read(path)).isEqualTo(text);
    }

    @Test
    void codexsOwnAdditionsGoWithOurTableAndTheNextTableKeepsItsComment() throws IOException {
        String table = Bundled.text("hooks/codex/config.toml");
        String next = "\n# The database\n[mcp_servers.db]\ncommand = 'db'\n";

        assertThat(new TomlServer(table)
                        .removeFrom("a = 1\n\n" + table + "\n[mcp_servers.repomem.tools.memory_get]\nx = 1\n" + next))
                .isEqualTo("a = 1\n" + next);
    }

    @Test
    void doctorNamesEachTrustStepUntilItIsDone() throws IOException {
        machine.sandbox.standIn("codex", "exit 1");
        machine.sandbox.standIn("gemini", "exit 1");
        machine.init();
        String trusted = "[projects.\"" + shop.root() + "\"]\ntrust_level = 'trusted'\n";
        assertThat(warnings())
                .containsExactly("Codex does not trust this folder yet", "Gemini CLI does not trust this folder yet");

        home.write(".codex/config.toml", trusted);
        home.write(".gemini/trustedFolders.json", "{\"" + shop.root() + "\": \"TRUST_FOLDER\"}");
        assertThat(warnings()).containsExactly("Codex has no record that repomem's hooks were approved");

        home.write(".codex/config.toml", trusted + "[hooks.state.\"" + shop.root() + "/.codex/hooks.json:stop:0:0\"]");
        home.write(".gemini/settings.json", "{\"hooksConfig\": {\"disabled\": [\"repomem\"]}}");
        home.write(".cursor/mcp.json", "{}");
        assertThat(warnings())
                .containsExactly(
                        "~/.gemini/settings.json switches repomem's hooks off", "Cursor is installed, but not wired");
    }

    @Test
    void doctorFindsAndInitMendsDamagedWiring() throws IOException {
        machine.init(inShop(Host.CLINE, Host.CURSOR));
        Files.delete(home.root().resolve(CLINE_SERVERS));
        home.write(".cline/data/other", "");
        shop.root().resolve(".clinerules/hooks/TaskStart").toFile().setExecutable(false, false);
        shop.write(
                ".cursor/hooks.json",
                JsonText.parse(shop.read(".cursor/hooks.json"))
                        .remove("/hooks/stop")
                        .text());

        assertThat(failures(machine.diagnose()))
                .containsExactly(
                        "~/" + CLINE_SERVERS + " lacks the repomem server",
                        ".clinerules/hooks/TaskStart is not executable",
                        ".cursor/hooks.json lacks some of repomem's hooks");
        assertThat(machine.init().changes()).hasSize(3);
        assertThat(failures(machine.diagnose())).isEmpty();
    }

    @Test
    void aChangedMatcherOfOurHandlerIsFoundAndMended() throws IOException {
        machine.init(inShop(Host.CLAUDE));
        String wired = shop.read(".claude/settings.json");
        shop.write(".claude/settings.json", wired.replace("Bash", "Nothing"));

        assertThat(failures(machine.diagnose())).hasSize(1);
        machine.init(inShop(Host.CLAUDE));
        assertThat(shop.read(".claude/settings.json")).isEqualTo(wired);
    }

    @Test
    void theCommandLineRefusesAnUnknownHostAndAProjectWithUser() throws IOException {
        machine.init(inShop(Host.CODEX));
        Shell shell = new Shell(shop);

        assertThat(shell.run("init", "--host", "codex,vim")).isEqualTo(new Shell.Outcome(2, "", """
                        repomem: Unknown host 'vim'. Use one of: claude, codex, gemini, cline, cursor.
                        hint: See `repomem init --help`.
                        """));
        assertThat(shell.run("init", "--user", "--example").code()).isEqualTo(2);
        assertThat(shell.run("uninstall", "--user", ".").code()).isEqualTo(2);
        assertThat(shell.ok("uninstall", "--dry-run")).startsWith("Would change, for " + shop.root() + """
                :
                  removed   .codex/config.toml
                  removed   .codex/hooks.json
                  removed   .agents/skills/using-project-memory/SKILL.md
                  removed   .git/info/attributes
                      - /.memory/entries/** merge=repomem
                  updated   .git/config
                """);
        assertThat(shop.status()).hasSize(3);
    }

    private List<String> warnings() {
        return findings(machine.diagnose(), Check.State.WARNING).stream()
                .filter(finding -> !finding.contains("PATH"))
                .toList();
    }

    private Options inShop(Host... hosts) {
        return new Options(shop.root(), false, false, false, List.of(hosts));
    }
}
