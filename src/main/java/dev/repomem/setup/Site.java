package dev.repomem.setup;

import dev.repomem.system.Environment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Where wiring goes: into one project, or into a person's settings for all of theirs.
 *
 * @param root the project's root, or the home folder
 */
record Site(Environment environment, Path root, boolean personal) {
    private static final String HOME = "~/";

    /** A host's variable, and the start of the paths that it stands in for. */
    private record Move(String variable, String of, String replacing) {}

    private static final List<Move> MOVES = List.of(
            new Move("CLAUDE_CONFIG_DIR", "~/.claude.json", HOME),
            new Move("CLAUDE_CONFIG_DIR", "~/.claude/", "~/.claude/"),
            new Move("CODEX_HOME", "~/.codex/", "~/.codex/"),
            new Move("GEMINI_CLI_HOME", "~/.gemini/", HOME),
            new Move("CLINE_DIR", "~/.cline/", "~/.cline/"));

    static Site project(Environment environment, Path root) {
        return new Site(environment, root, false);
    }

    static Site user(Environment environment) {
        return new Site(environment, environment.home(), true);
    }

    /** Returns the file at a path from the site's root or, after {@code ~/}, where the person's host keeps it. */
    TextFile file(String path) {
        if (!path.startsWith(HOME)) {
            return TextFile.inProject(root, path);
        }
        for (Move move : MOVES) {
            Optional<Path> folder = environment.variable(move.variable()).map(environment::resolve);
            if (folder.isPresent() && path.startsWith(move.of())) {
                String rest = path.substring(move.replacing().length());
                return new TextFile(folder.get().resolve(rest).toString(), folder.get(), rest, true);
            }
        }
        return new TextFile(path, environment.home(), path.substring(HOME.length()), true);
    }

    /** Returns the words that follow {@code repomem init} or {@code repomem uninstall} to name a host here. */
    String options(Host host) {
        return (personal ? "--user " : "") + "--host " + host.word();
    }

    /** Returns what a person must do in a host before the wiring here works. */
    String stepFor(Host host) {
        Profile profile = Profile.of(host);
        return host.title() + ": " + (personal ? profile.userStep() : profile.trustStep());
    }
}
