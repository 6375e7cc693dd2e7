package dev.repomem;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repomem.system.Environment;
import dev.repomem.system.Subprocess;
import dev.repomem.testing.Agent;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.ServerProcess;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked far from the checkout. */
@Timeout(300)
@EnabledIfSystemProperty(named = "repomem.archive", matches = ".+", disabledReason = "-Dquick makes no archive")
class ArchiveIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration LIMIT = Duration.ofMinutes(4);
    private static final Pattern CODE = Pattern.compile("`([^`]+)`");

    private final Path archive = Path.of(System.getProperty("repomem.archive"));
    private Sandbox sandbox;
    private Path unpacked;

    @BeforeEach
    void unpack(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        Path downloads = Files.createDirectory(sandbox.root().resolve("mes téléchargements"));
        run(sandbox.environment(downloads), "tar", "-xzf", archive.toString());
        unpacked = downloads.resolve(archive.getFileName().toString().replace(".tar.gz", ""));
    }

    @Test
    void itIsSmallAndHoldsJustTheLibrariesInUseEachWithItsLicence() throws IOException {
        assertThat(Files.size(archive)).isLessThanOrEqualTo(80_000_000);

        List<String> libraries;
        try (Stream<Path> files = Files.list(unpacked.resolve("lib"));
                JarFile jar = new JarFile(unpacked.resolve("repomem.jar").toFile())) {
            libraries = files.map(file -> unpacked.relativize(file).toString()).toList();
            String classPath = jar.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            assertThat(libraries).containsExactlyInAnyOrder(classPath.split(" +", -1));
        }

        Map<String, List<String>> texts = licenceTexts();
        assertThat(libraries)
                .map(library -> library.replaceAll("^lib/|(-\\d[^-]*(-\\p{Alpha}+\\d*)?)?\\.jar$", ""))
                .as("Each library needs a row in src/archive/THIRD-PARTY.md, and each row a library")
                .containsExactlyInAnyOrderElementsOf(texts.keySet());
        texts.forEach((library, paths) -> assertThat(paths)
                .as("The licence text of " + library)
                .isNotEmpty()
                .allSatisfy(path -> assertThat(unpacked.resolve(path)).exists()));
    }

    @Test
    void theMainJobRunsFromItAndGoesOnWithoutIt() throws IOException {
        for (String buildTool : List.of("mvn", "javac", "curl")) {
            sandbox.standIn(buildTool, "exit 1");
        }
        TestRepo project = sandbox.repo("project");
        run(project.environment(), unpacked.resolve("bin/repomem").toString(), "init");
        run(project.environment(), "rm", "-r", unpacked.toString());
        Path installed = sandbox.home().resolve(".local/bin/repomem");

        sandbox.set("REPOMEM_SEMANTIC", "on");
        String id;
        try (ServerProcess server = new ServerProcess(installed, project.environment())) {
            server.call("write", Map.of("content", "Invoices are numbered without gaps"));
            id = Agent.ids(server.call("write", Map.of("content", "The automobile will not start in winter")))
                    .get(0);
        }
        assertThat(project.git("log", "-1", "--name-only", "--format=%s"))
                .isEqualTo("chore(memory): add The automobile will not start in winter\n\n" + project.pathOf(id));

        byte[] event = JSON.writeValueAsBytes(Map.of(
                "hook_event_name",
                "SessionStart",
                "source",
                "startup",
                "cwd",
                project.root().toString()));
        Subprocess.Result hook = Subprocess.start(
                        project.environment(), List.of(installed.toString(), "hook", "claude"), event)
                .await(LIMIT);
        assertThat(hook.text()).as(hook.errors()).contains(id, "The automobile will not start in winter");

        run(project.environment(), installed.toString(), "index");
        // No word of this query is in the entry.
        assertThat(Agent.ids(run(project.environment(), installed.toString(), "search", "car engine cold weather")))
                .startsWith(id);
    }

    /** Returns the paths in the last column of the table of licences, by library. */
    private Map<String, List<String>> licenceTexts() throws IOException {
        Map<String, List<String>> texts = new TreeMap<>();
        for (String line : Files.readAllLines(unpacked.resolve("THIRD-PARTY.md"))) {
            if (line.startsWith("| `")) {
                assertThat(line.split("\\|", -1)[3]).as(line).isNotBlank();
                List<String> names = CODE.matcher(line)
                        .results()
                        .map(match -> match.group(1))
                        .toList();
                texts.put(names.get(0), names.subList(1, names.size()));
            }
        }
        return texts;
    }

    private static String run(Environment environment, String... command) throws IOException {
        Subprocess.Result result = Subprocess.run(environment, List.of(command), LIMIT);
        assertThat(result.exitCode()).as(result.text() + result.errors()).isZero();
        return result.text();
    }
}
