package dev.repomem.setup;

import dev.repomem.setup.Piece.State;
import dev.repomem.system.Causes;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Adds, removes and checks hosts' wiring at one site. A file that has to be left alone does not stop the others. */
record Wiring(Site site) {
    /** Returns the hosts that the person or the project's team uses, or else Claude Code. */
    List<Host> detect() {
        List<Host> found = Stream.of(Host.values())
                .filter(host -> Profile.of(host).isDetected(site) || isWired(host))
                .toList();
        return found.isEmpty() ? List.of(Host.CLAUDE) : found;
    }

    /** Returns the parts that concern this person: those in their own settings only if they have the host. */
    List<Part> partsInUse(Host host) {
        Profile profile = Profile.of(host);
        boolean installed = profile.isInstalled(site);
        return profile.parts().stream()
                .filter(part -> installed || site.personal() || !part.isShared())
                .toList();
    }

    /** Adds what is missing, and returns what could not be added. */
    List<Check> add(Collection<Part> parts, Changes changes) {
        List<Check> checks = new ArrayList<>();
        byFile(parts).forEach((file, pieces) -> {
            try {
                String before = file.read();
                String text = before;
                for (Piece piece : pieces) {
                    text = piece.addTo(text);
                }
                file.write(text, changes);
                describe(file, pieces, before, text, changes);
            } catch (IOException e) {
                checks.add(leftAlone(file, e, "init"));
            }
        });
        return checks.stream().distinct().toList();
    }

    /** Removes what is ours and no other wired host needs, and returns what stays. */
    List<Check> remove(Collection<Host> hosts, Changes changes) {
        List<Check> checks = new ArrayList<>();
        List<Part> parts = new ArrayList<>();
        for (Host host : hosts) {
            for (Part part : Profile.of(host).parts()) {
                if (site.personal() || !part.isShared()) {
                    parts.add(part);
                } else if (holds(part)) {
                    checks.add(Check.warning(
                            part.fileAt(site).name() + " keeps the repomem server, which all your projects share",
                            "To remove it, run: repomem uninstall --user --host " + host.word()));
                }
            }
        }
        for (Host other : Host.values()) {
            if (!hosts.contains(other) && isWired(other)) {
                parts.removeAll(Profile.of(other).parts());
            }
        }
        byFile(parts).forEach((file, pieces) -> {
            try {
                checks.addAll(removeFrom(file, pieces, changes));
            } catch (IOException e) {
                if (mentionsRepomem(file)) {
                    checks.add(leftAlone(file, e, "uninstall"));
                }
            }
        });
        return checks;
    }

    /** Tells whether any of a host's wiring is here. */
    boolean isWired(Host host) {
        return Profile.of(host).parts().stream().anyMatch(part -> part.showsWiring() && holds(part));
    }

    /** Tells whether a host starts the server by our own command. Any other command is never run. */
    boolean startsOurServer(Host host) {
        return Profile.of(host).parts().stream()
                .anyMatch(
                        part -> part.kind() == Part.Kind.SERVER && stateOf(part).equals(Optional.of(State.CURRENT)));
    }

    /** Returns what is wrong with a host's files. */
    List<Check> faults(Host host) {
        List<Check> checks = new ArrayList<>(unreadable(host));
        String init = "repomem init " + site.options(host);
        for (Part part : partsInUse(host)) {
            TextFile file = part.fileAt(site);
            String piece = part.pieceAt(site).name();
            State state = stateOf(part).orElse(State.CURRENT);
            if (state == State.MISSING) {
                boolean absent = part.kind() == Part.Kind.FILE && !file.exists();
                checks.add(Check.failed(file.name() + (absent ? " is missing" : " lacks " + piece), "Run: " + init));
            } else if (state == State.OUTDATED && part.kind() == Part.Kind.HOOKS) {
                checks.add(Check.failed(file.name() + " lacks some of " + piece, "Run: " + init));
            } else if (state == State.OUTDATED) {
                checks.add(Check.warning(file.name() + " differs from this version's", "Run: " + init));
            } else if (state == State.ADAPTED && part.kind() == Part.Kind.SERVER) {
                checks.add(Check.warning(
                        file.name() + " reaches " + piece + " in a way of its own, which was not tried",
                        "If that is not meant, remove its repomem entry and run: " + init));
            } else if (isUnrunnableScript(file)) {
                checks.add(Check.failed(file.name() + " is not executable", "Run: " + init));
            }
        }
        return checks;
    }

    /** Names those of a host's files that cannot be understood. */
    List<Check> unreadable(Host host) {
        List<Check> checks = new ArrayList<>();
        byFile(partsInUse(host)).forEach((file, pieces) -> {
            try {
                for (Piece piece : pieces) {
                    piece.stateIn(file.read());
                }
            } catch (IOException e) {
                checks.add(Check.failed(
                        finding(file, "cannot be read", e),
                        "Mend or remove it, then run: repomem init " + site.options(host)));
            }
        });
        return checks.stream().distinct().toList();
    }

    private List<Check> removeFrom(TextFile file, List<Piece> pieces, Changes changes) throws IOException {
        List<Check> checks = new ArrayList<>();
        String before = file.read();
        String text = before;
        for (Piece piece : pieces) {
            text = piece.removeFrom(text);
            if (piece.stateIn(text) != State.MISSING) {
                checks.add(Check.warning(
                        file.name() + " keeps " + piece.name() + " in a form that init did not write",
                        "Remove that by hand."));
            }
        }
        if (text.equals(before)) {
            return checks;
        }
        if (text.isEmpty() && !file.isLink()) {
            file.delete(changes);
        } else {
            file.write(text.isEmpty() && file.path().endsWith(".json") ? "{}\n" : text, changes);
            describe(file, pieces, before, text, changes);
        }
        return checks;
    }

    /** A file that is all ours is only named. */
    private static void describe(TextFile file, List<Piece> pieces, String before, String after, Changes changes)
            throws IOException {
        if (!(pieces.get(0) instanceof WholeFile)) {
            changes.describe(file.locate(), before, after);
        }
    }

    private Map<TextFile, List<Piece>> byFile(Collection<Part> parts) {
        Map<TextFile, List<Piece>> pieces = new LinkedHashMap<>();
        parts.stream()
                .distinct()
                .forEach(part -> pieces.computeIfAbsent(part.fileAt(site), file -> new ArrayList<>())
                        .add(part.pieceAt(site)));
        return pieces;
    }

    private boolean holds(Part part) {
        return stateOf(part).map(state -> state != State.MISSING).orElseGet(() -> mentionsRepomem(part.fileAt(site)));
    }

    /** Returns nothing if the file cannot be understood. */
    private Optional<State> stateOf(Part part) {
        try {
            return Optional.of(part.pieceAt(site).stateIn(part.fileAt(site).read()));
        } catch (IOException reportedAsUnreadable) {
            return Optional.empty();
        }
    }

    private static boolean mentionsRepomem(TextFile file) {
        try {
            return file.read().contains("repomem");
        } catch (IOException neverWritten) {
            return false;
        }
    }

    private static boolean isUnrunnableScript(TextFile file) {
        try {
            return file.read().startsWith("#!") && !Files.isExecutable(file.locate());
        } catch (IOException reportedAsUnreadable) {
            return false;
        }
    }

    private Check leftAlone(TextFile file, IOException cause, String command) {
        return Check.failed(
                finding(file, "was left alone", cause),
                "Mend or move it, then run repomem " + command + (site.personal() ? " --user" : "") + " again.");
    }

    private static String finding(TextFile file, String fate, IOException cause) {
        return (cause instanceof TextFile.Blocked ? "" : file.name() + " " + fate + ": ") + Causes.of(cause);
    }
}
