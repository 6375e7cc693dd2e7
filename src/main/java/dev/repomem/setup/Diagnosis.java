package dev.repomem.setup;

import dev.repomem.system.Environment;
import dev.repomem.upkeep.Check;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks each host that is wired for a person or in their project, and names those that could be. */
final class Diagnosis {
    private final List<Wiring> wirings = new ArrayList<>();
    private final Site nearest;

    Diagnosis(Environment environment, @Nullable Path projectRoot) {
        nearest = projectRoot == null ? Site.user(environment) : Site.project(environment, projectRoot);
        wirings.add(new Wiring(nearest));
        if (projectRoot != null) {
            wirings.add(new Wiring(Site.user(environment)));
        }
    }

    List<Check> checks() {
        List<Check> checks = new ArrayList<>();
        List<Check> unwired = new ArrayList<>();
        for (Host host : Host.values()) {
            List<Check> found = checksOf(host);
            checks.addAll(found);
            if (found.isEmpty() && Profile.of(host).isInstalled(nearest) && !nearest.personal()) {
                unwired.add(Check.warning(
                        host.title() + " is installed, but not wired", "Run: repomem init " + nearest.options(host)));
            }
            if (found.isEmpty() && Profile.of(host).isDetected(nearest)) {
                unwired.addAll(wirings.get(0).unreadable(host));
            }
        }
        if (checks.isEmpty() && !nearest.personal()) {
            checks.add(Check.failed("No agent is wired in this project", "Run: repomem init"));
        }
        checks.addAll(unwired);
        if (Stream.of(Host.values())
                .anyMatch(host ->
                        wirings.stream().anyMatch(wiring -> wiring.isWired(host) && wiring.startsOurServer(host)))) {
            checks.add(Handshake.check(nearest));
        }
        return checks;
    }

    /** Returns no check for a host that is wired nowhere. */
    private List<Check> checksOf(Host host) {
        List<Check> checks = new ArrayList<>();
        for (Wiring wiring : wirings) {
            if (wiring.isWired(host)) {
                Site site = wiring.site();
                List<Check> faults = wiring.faults(host);
                checks.addAll(faults);
                if (faults.isEmpty()) {
                    boolean hasServer =
                            wiring.partsInUse(host).stream().anyMatch(part -> part.kind() == Part.Kind.SERVER);
                    checks.add(Check.ok(
                            host.title() + " has " + (hasServer ? "the server, " : "") + "the hooks and the skill "
                                    + (site.personal() ? "in all your projects" : "in this project")));
                }
                if (Profile.of(host).isInstalled(site)) {
                    checks.addAll(new Obstacles(site).untrusted(host));
                }
            }
        }
        if (host == Host.CLAUDE && new Obstacles(nearest).hasClaudePlugin()) {
            checks.add(Check.ok("Claude Code has repomem's plugin"));
        }
        if (!checks.isEmpty()) {
            checks.addAll(new Obstacles(nearest).switchedOff(host));
        }
        return checks;
    }
}
