package dev.repomem.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.repomem.git.Git;
import dev.repomem.git.WorkTree;
import dev.repomem.system.Subprocess;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One loopback server is both the forge and the proxy for every other host, so no name is ever looked up. */
class VisibilityTest {
    private static final String SHOP = "https://github.com/acme/shop.git";
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private Sandbox sandbox;
    private TestRepo repo;
    private HttpServer server;
    private String loopback;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        loopback = "127.0.0.1:" + server.getAddress().getPort();
        sandbox = new Sandbox(folder);
        sandbox.set("https_proxy", loopback);
        sandbox.set("http_proxy", "http://" + loopback);
        sandbox.set("no_proxy", "example.test, 127.0.0.1");
        sandbox.standIn("gh", "exit 4");
        sandbox.standIn("glab", "exit 1");
        sandbox.standIn("ssh", "echo \"hostname ${2#*@}\"");
        repo = sandbox.emptyRepo("shop");
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @CsvSource({"PRIVATE, true, private", "PUBLIC, false, public", "INTERNAL, false, internal"})
    void asksGhAboutTheExactRepository(String answer, boolean isPrivate, String word) throws IOException {
        repo.git("remote", "add", "origin", "https://me:word@github.com/acme/shop.git");
        says("gh", answer);

        assertThat(visibility().ofRemotes())
                .isEqualTo(new Verdict(isPrivate, "github.com/acme/shop is " + word, List.of(SHOP)));
        assertThat(seenBy("gh")).startsWith("repo view github.com/acme/shop --json visibility\n");
        assertThat(visibility().remoteUrls()).containsExactly(SHOP);
    }

    @Test
    void asksGlabAndReadsOnlyTheProjectsOwnFields() throws IOException {
        String url = "git@gitlab.com:acme/team/shop.git";
        says("glab", "private");
        assertThat(visibility().of(url).isPrivate()).isTrue();
        assertThat(seenBy("glab")).startsWith("repo view https://gitlab.com/acme/team/shop -F json\n");

        sandbox.standIn("glab", "echo '{\"visibility\":\"public\",\"namespace\":{\"visibility\":\"private\"}}'");
        assertThat(visibility().of(url).reason()).isEqualTo("gitlab.com/acme/team/shop is public");

        sandbox.standIn("glab", "echo '{\"visibility\":\"private\",\"web_url\":\"https://corp.test/acme/team/shop\"}'");
        assertThat(visibility().of(url).isPrivate()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "exit 1 | gh is signed out, offline or cannot see it",
                "echo PRIVATE | gh gave no clear answer",
                "printf '{\"visibility\":\"PRIVATE\"' | gh gave no clear answer",
                "echo '{\"isPrivate\":true}' | gh gave no clear answer",
                "true | gh gave no clear answer"
            })
    void failsClosed(String script, String obstacle) throws IOException {
        sandbox.standIn("gh", script);

        assertThat(visibility().of(SHOP))
                .isEqualTo(new Verdict(
                        false, "the visibility of github.com/acme/shop is unknown (" + obstacle + ")", List.of(SHOP)));
    }

    @Test
    void givesUpOnASilentTool() throws IOException {
        sandbox.standIn("gh", "sleep 60; echo '{\"visibility\":\"PRIVATE\"}'");

        assertThat(new Visibility(git(), List.of(), Duration.ofMillis(300))
                        .of(SHOP)
                        .isPrivate())
                .isFalse();
    }

    @Test
    void saysWhichProgramIsMissing() throws IOException {
        Path onlyGit = Files.createDirectory(sandbox.root().resolve("bin"));
        Path git = Files.createSymbolicLink(
                onlyGit.resolve("git"),
                Subprocess.find(repo.environment(), "git").orElseThrow());
        sandbox.set("PATH", onlyGit.toString());
        assertThat(visibility().of(SHOP).reason()).endsWith("(gh is not installed)");

        Files.delete(git);
        assertThat(visibility().ofRemotes())
                .isEqualTo(new Verdict(false, "git cannot list the repository's remotes", List.of()));
    }

    @Test
    void asksAboutAllRemotesAtOnceAndOnePublicOneDecides() throws IOException {
        repo.git("remote", "add", "origin", SHOP);
        repo.git("remote", "set-url", "--push", "origin", "https://github.com/acme/site");
        sandbox.standIn("gh", """
                touch "$HOME/${3##*/}"
                until [ -e "$HOME/shop" ] && [ -e "$HOME/site" ]; do sleep 0.02; done
                case $3 in */shop) echo '{"visibility":"PRIVATE"}' ;; *) echo '{"visibility":"PUBLIC"}' ;; esac
                """);

        assertThat(visibility().ofRemotes())
                .isEqualTo(new Verdict(
                        false, "github.com/acme/site is public", List.of(SHOP, "https://github.com/acme/site")));
    }

    @Test
    void judgesAnSshAliasByWhereItLeads() throws IOException {
        sandbox.standIn("ssh", "[ \"$*\" = '-G git@corp.test' ] && echo 'hostname ssh.github.com'");

        assertThat(visibility("corp.test").of("git@corp.test:acme/shop.git").reason())
                .startsWith("the visibility of github.com/acme/shop is unknown");
    }

    @Test
    void aTokenGoesOnlyToTheHostThatItIsFor() throws IOException {
        sandbox.set("GH_TOKEN", "for-github");
        sandbox.set("GH_HOST", "hub.corp.test");
        sandbox.set("GH_ENTERPRISE_TOKEN", "for-hub");
        sandbox.set("GITLAB_HOST", "https://lab.corp.test/");
        sandbox.set("GITLAB_TOKEN", "for-lab");
        sandbox.set("OAUTH_TOKEN", "for-lab-too");
        says("gh", "");
        says("glab", "");

        visibility().of("https://other.test/acme/shop");
        assertThat(seenBy("gh")).doesNotContain("for-github", "for-hub");
        assertThat(seenBy("glab")).doesNotContain("for-lab", "lab.corp.test");

        visibility().of(SHOP);
        assertThat(seenBy("gh")).contains("for-github").doesNotContain("for-hub");
        visibility().of("https://hub.corp.test/acme/shop");
        assertThat(seenBy("gh")).contains("for-hub");
        visibility().of("https://lab.corp.test/acme/shop");
        assertThat(seenBy("glab")).contains("for-lab");
    }

    @Test
    void glabIsNotAskedAboutOtherHostsWhileItKeepsATokenForAll() throws IOException {
        Path folder = Files.createDirectories(sandbox.home().resolve(".config/glab-cli"));
        says("glab", "private");

        Files.writeString(folder.resolve("config.yml"), "hosts:\n  other.test:\n    token: its-own\n");
        assertThat(visibility().of("https://other.test/acme/shop").isPrivate()).isTrue();

        Files.writeString(folder.resolve("config.yml"), "token: for-all\n");
        assertThat(visibility().of("https://other.test/acme/shop").reason()).contains("meant for another host");
    }

    @ParameterizedTest
    @CsvSource({"open, false", "renamed, false", "closed, true", "sign-in, true", "away, true", "loop, true"})
    void anAnonymousReadBeatsTheToolAndTrust(String name, boolean isPrivate) throws IOException {
        repo.git("remote", "add", "origin", "http://me:word@" + loopback + "/acme/" + name);
        new Trust(git()).grant();
        says("gh", "PRIVATE");

        Verdict verdict = visibility("127.0.0.1").ofRemotes();

        assertThat(verdict.isPrivate()).isEqualTo(isPrivate);
        assertThat(verdict.reason()).isEqualTo(loopback + "/acme/" + name + (isPrivate ? " is private" : " is public"));
        assertThat(requests).isNotEmpty().allMatch(request -> request.startsWith("null /acme/"));
    }

    @Test
    void theProbeGoesThroughTheProxy() throws IOException {
        assertThat(visibility().of("http://forge.test/acme/open").reason()).isEqualTo("forge.test/acme/open is public");
        assertThat(requests).containsExactly("null http://forge.test/acme/open/info/refs?service=git-upload-pack");
    }

    @Test
    void aTrustedPatternSettlesOnlyWhatIsUnknown() throws IOException {
        assertThat(visibility("github.com/acme").of(SHOP))
                .isEqualTo(new Verdict(true, "github.com/acme/shop counts as private", List.of(SHOP)));
        assertThat(visibility("github.com/other").of(SHOP).isPrivate()).isFalse();

        says("gh", "INTERNAL");
        assertThat(visibility("github.com/acme").of(SHOP).isPrivate()).isFalse();
    }

    @Test
    void aFolderOrNoRemoteIsPrivateOnlyIfAPersonSaysSo() throws IOException {
        assertThat(visibility().ofRemotes()).isEqualTo(new Verdict(false, "the repository has no remote", List.of()));
        new Trust(git()).grant();
        assertThat(visibility().ofRemotes().isPrivate()).isTrue();

        repo.git("remote", "add", "origin", "/srv/shop.git");
        assertThat(visibility("*").ofRemotes().reason())
                .isEqualTo("the visibility of /srv/shop.git is unknown (there is no forge to ask)");
        new Trust(git()).grant();
        assertThat(visibility().ofRemotes().isPrivate()).isTrue();
        assertThat(visibility().of("/srv/other.git").isPrivate()).isFalse();
    }

    private void answer(HttpExchange exchange) throws IOException {
        requests.add(exchange.getRequestHeaders().getFirst("Authorization") + " " + exchange.getRequestURI());
        String name = exchange.getRequestURI().getPath().split("/", -1)[2];
        int status = switch (name) {
            case "open" -> with(exchange, "Content-Type", "application/x-git-upload-pack-advertisement", 200);
            case "sign-in" -> with(exchange, "Content-Type", "text/html", 200);
            case "renamed" -> with(exchange, "Location", "/acme/open/info/refs", 301);
            case "away" -> with(exchange, "Location", "http://other.test/acme/open/info/refs", 302);
            case "loop" -> with(exchange, "Location", "/acme/loop/info/refs", 302);
            default -> with(exchange, "WWW-Authenticate", "Basic realm=\"git\"", 401);
        };
        exchange.sendResponseHeaders(status, -1);
        exchange.close();
    }

    private static int with(HttpExchange exchange, String header, String value, int status) {
        exchange.getResponseHeaders().set(header, value);
        return status;
    }

    /** Stands in for a tool, and notes its arguments and variables. */
    private void says(String tool, String visibility) throws IOException {
        sandbox.standIn(
                tool, "{ echo \"$*\"; env; } >\"$HOME/" + tool + "\"; echo '{\"visibility\":\"" + visibility + "\"}'");
    }

    private String seenBy(String tool) throws IOException {
        return Files.readString(sandbox.home().resolve(tool));
    }

    private Visibility visibility(String... trusted) throws IOException {
        return new Visibility(git(), List.of(trusted), PATIENCE);
    }

    private Git git() throws IOException {
        return new Git(WorkTree.find(repo.root()).orElseThrow(), repo.environment());
    }
}
