package dev.repomem.setup;

import java.io.IOException;

/**
 * One part of a host's wiring, and the two places where it can go.
 *
 * @param source the bundled file that holds it
 */
record Part(Kind kind, String source, String inProject, String forUser) {
    enum Kind {
        SERVER,
        HOOKS,
        FILE
    }

    static Part server(String source, String inProject, String forUser) {
        return new Part(Kind.SERVER, source, inProject, forUser);
    }

    static Part hooks(String source, String inProject, String forUser) {
        return new Part(Kind.HOOKS, source, inProject, forUser);
    }

    static Part file(String source, String inProject, String forUser) {
        return new Part(Kind.FILE, source, inProject, forUser);
    }

    TextFile fileAt(Site site) {
        return site.file(site.personal() ? forUser : inProject);
    }

    /** Tells whether all of a person's projects use one copy of this part. */
    boolean isShared() {
        return inProject.equals(forUser);
    }

    /** Tells whether finding this part shows that its host is wired there. Several hosts read one skill. */
    boolean showsWiring() {
        return !isShared() && !source.startsWith("skills/");
    }

    Piece pieceAt(Site site) {
        try {
            String text = Bundled.text(source);
            if (site.personal()) {
                // A host may run a person's hook and a project's for one event; this tells the two apart.
                text = text.replace("&& repomem hook ", "&& REPOMEM_WIRING=user repomem hook ");
            }
            return switch (kind) {
                case SERVER -> source.endsWith(".toml") ? new TomlServer(text) : new JsonServer(text);
                case HOOKS -> new JsonHooks(text);
                case FILE -> new WholeFile(text);
            };
        } catch (IOException e) {
            throw new IllegalStateException("The jar lacks a readable " + source, e);
        }
    }
}
