package dev.repomem.git;

import dev.repomem.system.UserError;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Reads many committed files as a checkout would write them, line ends aside. For one thread. */
public final class BlobReader implements AutoCloseable {
    private final Git git;
    private final ObjectReader objects;
    private final Conversation checkAttr;

    public BlobReader(Git git) throws IOException {
        this.git = git.offline();
        objects = new ObjectReader(this.git, Revisions.LIMIT);
        try {
            checkAttr = this.git
                    .with("GIT_FLUSH", "1")
                    .converse(Revisions.LIMIT, List.of("check-attr", "--stdin", "filter"));
        } catch (IOException e) {
            objects.close();
            throw e;
        }
    }

    /** Returns at most the first {@code limit} bytes, or throws a {@link UserError} if a partial clone lacks them. */
    public byte[] read(Revisions.Blob blob, int limit) throws IOException {
        if (!checkAttr.ask(Git.quoted(blob.path())).matches("(?s).*: (unspecified|unset)")) {
            // In a batch, git gives a filtered file the size of the stored one.
            byte[] bytes = Git.checked(git.run("cat-file", "--filters", "--path=" + blob.path(), blob.id()))
                    .bytes();
            return Arrays.copyOf(bytes, Math.min(bytes.length, limit));
        }
        try {
            return objects.find(blob.id(), limit)
                    .orElseThrow(() -> missing(blob))
                    .content();
        } catch (IOException e) {
            // Some releases of git answer "missing", and others stop.
            if (String.valueOf(e.getMessage()).contains("promisor remote")) {
                throw missing(blob);
            }
            throw e;
        }
    }

    @Override
    public void close() {
        objects.close();
        checkAttr.close();
    }

    private static UserError missing(Revisions.Blob blob) {
        return new UserError("This clone lacks a version of " + blob.path())
                .withHint("In a partial clone, `git log --all -p -- .memory >/dev/null` fetches them all.");
    }
}
