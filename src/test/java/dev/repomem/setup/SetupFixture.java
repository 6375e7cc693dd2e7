package dev.repomem.setup;

import dev.repomem.system.Subprocess;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.TestRepo;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A scratch machine, whose path has a space, an accent and a quote, with a checkout of repomem and one project. */
final class SetupFixture {
    final Sandbox sandbox;
    final Path checkout;
    final TestRepo shop;
    final Path command;

    SetupFixture(Path folder) throws IOException {
        sandbox = new Sandbox(Files.createDirectory(folder.resolve("l'été $x")));
        sandbox.set("PATH", sandbox.root().resolve("stand-ins") + ":" + fewTools());
        checkout = StandInDistribution.create(sandbox, "v1", StandInDistribution.WORKING_SERVER);
        shop = sandbox.repo("shop");
        command = sandbox.home().resolve(".local/bin/repomem");
    }

    Setup.Report init() throws IOException {
        return initFrom(checkout);
    }

    Setup.Report initFrom(Path distribution) throws IOException {
        return setup(distribution).init(new Setup.Options(shop.root(), false, false, false, List.of()), step -> {});
    }

    Setup.Report init(Setup.Options options) throws IOException {
        return setup(checkout).init(options, step -> {});
    }

    Setup.Report uninstall(Setup.Options options) throws IOException {
        return setup(checkout).uninstall(options);
    }

    List<Check> diagnose() {
        return setup(checkout).diagnose(shop.root());
    }

    Subprocess.Result run(String... words) throws IOException {
        return Subprocess.run(shop.environment(), List.of(words), Duration.ofMinutes(1));
    }

    static List<String> findings(List<Check> checks, Check.State state) {
        return checks.stream()
                .filter(check -> check.state() == state)
                .map(Check::finding)
                .toList();
    }

    static List<String> failures(List<Check> checks) {
        return findings(checks, Check.State.FAILED);
    }

    private Setup setup(Path distribution) {
        return new Setup(sandbox.environment(sandbox.root()), distribution);
    }

    /** The developer's PATH might hold a real repomem, or a host that init would detect. */
    private Path fewTools() throws IOException {
        Path tools = Files.createDirectory(sandbox.root().resolve("tools"));
        for (String tool : List.of("git", "sh", "cat", "cut", "grep", "rm", "touch")) {
            Path real =
                    Subprocess.find(sandbox.environment(sandbox.root()), tool).orElseThrow();
            Sandbox.script(tools.resolve(tool), "exec '" + real + "' \"$@\"");
        }
        return tools;
    }
}
