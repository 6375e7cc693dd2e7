package dev.repomem.setup;

import dev.repomem.git.Git;
import dev.repomem.system.Environment;
import dev.repomem.system.UserError;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Installs repomem for a person and wires it into a project; and checks both. */
public final class Setup {
    private final Environment environment;
    private final Path distribution;
    private final Installation installation;

    /**
     * What to set up.
     *
     * @param project a folder of the project, which need not exist yet
     * @param example whether to seed the memory with an invented web shop's
     * @param gitHooks whether to install the pre-push hook
     * @param dryRun whether only to report what would change
     */
    public record Options(Path project, boolean example, boolean gitHooks, boolean dryRun) {}

    /**
     * One file or folder that was touched.
     *
     * @param file an absolute path
     * @param what "created", "updated", "installed" or "removed", also in a dry run
     */
    public record Change(Path file, String what) {}

    /** What {@link #init} changed and found, and what is left for the person to do. */
    public record Report(Path projectRoot, List<Change> changes, List<Check> checks, List<String> nextSteps) {
        public Report {
            changes = List.copyOf(changes);
            checks = List.copyOf(checks);
            nextSteps = List.copyOf(nextSteps);
        }
    }

    /** The distribution is the folder that holds the {@code bin/} of the running launcher. */
    public Setup(Environment environment, Path distribution) {
        this.environment = environment;
        this.distribution = distribution;
        this.installation = new Installation(environment);
    }

    /**
     * Installs, wires and checks. A file that has to be left alone is a failed check, and the rest goes on.
     *
     * @param progress is told of each step that takes a while, before it starts
     * @throws UserError if the folder cannot be a project or git is missing; nothing has changed then
     */
    public Report init(Options options, Consumer<String> progress) throws IOException {
        ProjectFolder project = ProjectFolder.choose(environment, options.project(), options.example());
        Check git = GitVersion.check(environment);
        if (git.state() == Check.State.FAILED) {
            throw new UserError(git.finding()).withHint(git.remedy());
        }
        Changes changes = new Changes(options.dryRun());
        List<Check> checks = new ArrayList<>(installation.install(Distribution.at(distribution), changes, progress));
        boolean installed = passed(checks);
        if (git.state() == Check.State.WARNING) {
            checks.add(git);
        }

        Path root = project.root();
        if (!project.isRepository()) {
            changes.make(root.resolve(".git"), "created", () -> Git.init(Files.createDirectories(root), environment));
        }
        ProjectFiles files = new ProjectFiles(root);
        if (options.example()) {
            checks.addAll(Example.seed(files, changes));
        }
        PrePushHook prePush = new PrePushHook(root, environment);
        if (options.gitHooks()) {
            checks.addAll(prePush.install(changes));
        }
        ClaudeCode claude = new ClaudeCode(files);
        checks.addAll(claude.wire(changes));
        if (installed && !options.dryRun() && claude.hasOurServer()) {
            progress.accept("Checking the wiring with an MCP handshake");
            checks.add(Handshake.check(environment.in(root), claude.serverCommand()));
        }
        if (installed) {
            checks.add(installation.checkPath());
        }
        List<String> nextSteps = new ArrayList<>(claude.nextSteps());
        if (!options.gitHooks() && !prePush.isInstalled()) {
            nextSteps.add("To have git refuse to push credentials to a public remote, run: repomem init --git-hooks");
        }
        return new Report(root, changes.list(), checks, nextSteps);
    }

    /** Checks git, the installed copy and, given a project, its wiring. Changes nothing. */
    public List<Check> diagnose(@Nullable Path projectRoot) {
        List<Check> checks = new ArrayList<>(List.of(GitVersion.check(environment)));
        checks.addAll(installation.diagnose());
        if (projectRoot != null) {
            ClaudeCode claude = new ClaudeCode(new ProjectFiles(projectRoot));
            checks.addAll(claude.diagnose());
            if (claude.hasOurServer()) {
                checks.add(Handshake.check(environment.in(projectRoot), claude.serverCommand()));
            }
        }
        return List.copyOf(checks);
    }

    private static boolean passed(List<Check> checks) {
        return checks.stream().noneMatch(check -> check.state() == Check.State.FAILED);
    }
}
