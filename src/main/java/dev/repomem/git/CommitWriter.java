package dev.repomem.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.git.CommitResult.Reason;
import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.PersonIdent;

/** Makes the commit object. */
record CommitWriter(Git git, GitSetup setup, Identity author, CommitMessage message, Instant time) {

    /** Returns the commit's id once it is on disk, together with the objects that it needs. */
    String write(NewObjects objects, String treeId, Head parent) throws IOException, Deferral {
        if (setup.signs()
                || setup.format() != ObjectFormat.SHA1
                || !message.encoding().equals(UTF_8)) {
            objects.store();
            return writeWithGit(treeId, parent);
        }
        CommitBuilder commit = new CommitBuilder();
        commit.setTreeId(ObjectId.fromString(treeId));
        if (parent.commitId() != null) {
            commit.setParentId(ObjectId.fromString(parent.commitId()));
        }
        commit.setAuthor(person(author));
        commit.setCommitter(person(setup.committer()));
        commit.setMessage(message.text());
        String id = objects.add(Constants.OBJ_COMMIT, commit.build());
        objects.store();
        return id;
    }

    private String writeWithGit(String treeId, Head parent) throws IOException, Deferral {
        List<String> arguments = new ArrayList<>(
                List.of("-c", "i18n.commitEncoding=" + message.encoding().name()));
        arguments.addAll(setup.writing("commit-tree", setup.signs() ? "--gpg-sign" : "--no-gpg-sign", treeId));
        if (parent.commitId() != null) {
            arguments.addAll(List.of("-p", parent.commitId()));
        }
        Subprocess commitTree = git.with("GIT_AUTHOR_NAME", author.name())
                .with("GIT_AUTHOR_EMAIL", author.email())
                .with("GIT_AUTHOR_DATE", author.date(time))
                .with("GIT_COMMITTER_DATE", setup.committer().date(time))
                .start(message.bytes(), arguments);
        if (!setup.signs()) {
            return Git.finish(commitTree).text();
        }
        try {
            Subprocess.Result result = commitTree.await(Git.LIMIT);
            if (!result.succeeded()) {
                throw new Deferral(Reason.SIGNING_FAILED, "signing failed: " + Git.complaint(result.errors()));
            }
            return result.text();
        } catch (InterruptedIOException e) {
            throw new Deferral(Reason.SIGNING_FAILED, "signing did not finish in time");
        }
    }

    private PersonIdent person(Identity identity) {
        return new PersonIdent(identity.name(), identity.email(), time, identity.offset());
    }
}
