package dev.repomem.setup;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repomem.git.Git;
import dev.repomem.system.Environment;
import dev.repomem.system.UserError;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Installs repomem for a person and wires it into their hosts; checks both; and takes the wiring out again. */
public final class Setup {
    private final Environment environment;
    private final Path distribution;
    private final Installation installation;

    /**
     * What to set up or remove.
     *
     * @param project a folder of the project, which need not exist yet; null for all of the person's projects
     * @param example whether to seed the project's memory with an invented web shop's
     * @param gitHooks whether to install the project's pre-push hook
     * @param dryRun whether only to report what would change
     * @param hosts if empty, those that are detected are set up, and all are removed
     */
    public record Options(@Nullable Path project, boolean example, boolean gitHooks, boolean dryRun, List<Host> hosts) {
        public Options {
            hosts = hosts.stream().distinct().sorted().toList();
        }
    }

    /**
     * One file or folder that was touched.
     *
     * @param file an absolute path
     * @param what "created", "updated", "installed" or "removed", also in a dry run
     */
    public record Change(Path file, String what) {}

    /**
     * What was changed and found, and what is left for the person to do.
     *
     * @param projectRoot the home folder, if the work was for all projects
     * @param previews in a dry run, the lines that each settings file would gain and lose
     */
    public record Report(
            Path projectRoot,
            List<Change> changes,
            Map<Path, List<String>> previews,
            List<Check> checks,
            List<String> nextSteps) {
        public Report {
            changes = List.copyOf(changes);
            previews = Map.copyOf(previews);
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
        ProjectFolder project = projectOf(options);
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
        if (project != null) {
            checks.addAll(prepare(project, options, changes));
        }

        Site site = siteOf(project);
        Wiring wiring = new Wiring(site);
        List<Host> hosts = options.hosts().isEmpty() ? wiring.detect() : options.hosts();
        List<Part> parts = hosts.stream()
                .flatMap(host -> (options.hosts().isEmpty()
                                ? wiring.partsInUse(host)
                                : Profile.of(host).parts())
                        .stream())
                .toList();
        checks.addAll(wiring.add(parts, changes));
        hosts.forEach(host -> checks.addAll(new Obstacles(site).switchedOff(host)));
        if (installed && !options.dryRun() && hosts.stream().anyMatch(wiring::startsOurServer)) {
            progress.accept("Checking the wiring with an MCP handshake");
            checks.add(Handshake.check(site));
        }
        if (installed) {
            checks.add(installation.checkPath());
        }
        return changes.report(site.root(), checks, nextSteps(site, hosts, parts, options));
    }

    /** Removes the wiring, and with all of a project's hosts what git calls. Memory and the program stay. */
    public Report uninstall(Options options) throws IOException {
        Site site = siteOf(projectOf(options));
        Changes changes = new Changes(options.dryRun());
        boolean all = options.hosts().isEmpty();
        List<Check> checks =
                new ArrayList<>(new Wiring(site).remove(all ? List.of(Host.values()) : options.hosts(), changes));
        if (all && !site.personal()) {
            checks.addAll(new PrePushRegistration(site.root(), environment).remove(changes));
            checks.addAll(new DriverRegistration(site.root(), environment).remove(changes));
        }
        Wiring personal = new Wiring(Site.user(environment));
        List<String> nextSteps = new ArrayList<>();
        if (!site.personal() && Stream.of(Host.values()).anyMatch(personal::isWired)) {
            nextSteps.add("Your wiring for all projects still applies here. To remove it: repomem uninstall --user");
        }
        if (all) {
            nextSteps.add("Your memory is untouched. To remove the program too: rm -r ~/.local/bin/repomem "
                    + (environment.variable("REPOMEM_HOME").isPresent() ? "\"$REPOMEM_HOME\"" : "~/.repomem")
                    + "/installs");
        }
        return changes.report(site.root(), checks, nextSteps);
    }

    /** Checks git, the installed copy, the person's wiring and, given a project, its wiring. Changes nothing. */
    public List<Check> diagnose(@Nullable Path projectRoot) {
        List<Check> checks = new ArrayList<>(List.of(GitVersion.check(environment)));
        checks.addAll(installation.diagnose());
        checks.addAll(new Diagnosis(environment, projectRoot).checks());
        if (projectRoot != null) {
            checks.add(new DriverRegistration(projectRoot, environment).diagnose());
        }
        return List.copyOf(checks);
    }

    private @Nullable ProjectFolder projectOf(Options options) throws IOException {
        Path folder = options.project();
        return folder == null ? null : ProjectFolder.choose(environment, folder, options.example());
    }

    private Site siteOf(@Nullable ProjectFolder project) {
        return project == null ? Site.user(environment) : Site.project(environment, project.root());
    }

    private List<Check> prepare(ProjectFolder project, Options options, Changes changes) throws IOException {
        Path root = project.root();
        List<Check> checks = new ArrayList<>();
        if (!project.isRepository()) {
            changes.make(root.resolve(".git"), "created", () -> Git.init(Files.createDirectories(root), environment));
        }
        if (options.example()) {
            checks.addAll(Example.seed(root, changes));
        }
        checks.addAll(new DriverRegistration(root, environment).install(changes));
        if (options.gitHooks()) {
            checks.addAll(new PrePushRegistration(root, environment).install(changes));
        }
        return checks;
    }

    private List<String> nextSteps(Site site, List<Host> hosts, List<Part> parts, Options options) {
        List<String> steps = new ArrayList<>(hosts.stream().map(site::stepFor).toList());
        if (!site.personal()) {
            List<String> paths = parts.stream()
                    .filter(part -> !part.isShared())
                    .map(part -> part.inProject().replaceFirst("/.*", "/"))
                    .distinct()
                    .toList();
            steps.add("To give your team the same wiring, commit its files in: " + String.join(" ", paths));
            if (!options.gitHooks() && !new PrePushRegistration(site.root(), environment).isInstalled()) {
                steps.add("To have git refuse to push credentials to a public remote, run: repomem init --git-hooks");
            }
        }
        if (options.hosts().isEmpty() && hosts.size() < Host.values().length) {
            steps.add("To wire an agent that was not detected, name it: repomem init --host NAME");
        }
        steps.add("For any other MCP client: " + snippet());
        return steps;
    }

    private String snippet() {
        ObjectNode settings = JsonNodeFactory.instance.objectNode();
        settings.putObject("mcpServers")
                .putObject("repomem")
                .put("command", installation.command().toString())
                .putArray("args")
                .add("serve");
        return settings.toString();
    }

    private static boolean passed(List<Check> checks) {
        return checks.stream().noneMatch(check -> check.state() == Check.State.FAILED);
    }
}
