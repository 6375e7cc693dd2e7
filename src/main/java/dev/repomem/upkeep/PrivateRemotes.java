package dev.repomem.upkeep;

import dev.repomem.git.Git;
import dev.repomem.secrets.Trust;
import dev.repomem.secrets.Verdict;
import dev.repomem.secrets.Visibility;
import dev.repomem.store.KeptRemotes;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.util.List;

/** Takes a person's word that a clone's remotes are private. The caller has asked them. */
public final class PrivateRemotes {
    private PrivateRemotes() {}

    /** Trusts them, and ends any warning that they have changed. Throws a {@link UserError} if one proves public. */
    public static void declare(Git git) throws IOException {
        Trust trust = new Trust(git);
        trust.grant();
        Verdict verdict = new Visibility(git, List.of()).ofRemotes();
        if (!verdict.isPrivate()) {
            trust.revoke();
            throw new UserError("Not trusted: " + verdict.reason())
                    .withHint("Keep credentials in the local scope instead.");
        }
        KeptRemotes kept = new KeptRemotes(git);
        if (kept.exists()) {
            kept.record(verdict.urls());
        }
    }
}
