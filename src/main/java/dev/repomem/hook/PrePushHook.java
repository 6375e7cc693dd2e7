package dev.repomem.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.git.Git;
import dev.repomem.git.WorkTree;
import dev.repomem.settings.Settings;
import dev.repomem.settings.SettingsFiles;
import dev.repomem.store.Layout;
import dev.repomem.system.Environment;
import dev.repomem.system.UserError;
import dev.repomem.upkeep.PushGuard;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;

/** Answers git's pre-push hook. Unlike an agent's hook it fails closed: a check that cannot run stops the push. */
public final class PrePushHook {
    private static final int PLACES_SHOWN = 20;

    private PrePushHook() {}

    /**
     * Returns if the push may go, and throws a {@link UserError} if not.
     *
     * @param arguments git's: the remote's name, then its URL
     */
    public static void run(List<String> arguments, InputStream in, PrintStream err, Environment environment)
            throws IOException {
        if (arguments.size() != 2) {
            throw new UserError("The pre-push hook takes a remote's name and URL")
                    .withHint("In a hook of your own, run: repomem hook git-pre-push \"$@\"");
        }
        WorkTree tree = WorkTree.find(environment.workingDirectory())
                .orElseThrow(
                        () -> new UserError("The push was not checked for credentials: it is not made from a work tree")
                                .withHint("Push from a work tree, or skip the check with `git push --no-verify`."));
        Settings settings = new SettingsFiles(environment, tree.root().resolve(Layout.MEMORY_FOLDER)).current();
        Optional<PushGuard.Refusal> refusal = PushGuard.check(
                new Git(tree, environment), settings, arguments.get(1), new String(in.readAllBytes(), UTF_8));
        if (refusal.isPresent()) {
            List<String> places = refusal.get().places();
            places.stream().limit(PLACES_SHOWN).forEach(place -> err.println("  " + place));
            if (places.size() > PLACES_SHOWN) {
                err.println("  and " + (places.size() - PLACES_SHOWN) + " more");
            }
            throw new UserError("Push refused: the commits above hold credentials, and "
                            + refusal.get().reason())
                    .withHint("Push to a private remote, or take them out of those commits; deleting an entry leaves it"
                            + " in history. SECURITY.md in repomem's docs has the steps.");
        }
    }
}
