package dev.repomem.git;

import static dev.repomem.git.Checkout.ENTRY;
import static dev.repomem.git.Checkout.SUBJECT;
import static dev.repomem.git.Checkout.TEXT;
import static dev.repomem.git.Checkout.change;
import static dev.repomem.git.Checkout.request;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.repomem.git.CommitResult.Reason;
import dev.repomem.git.CommitResult.Unchanged;
import dev.repomem.system.Subprocess;
import dev.repomem.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A commit of ours has the user's identity, hook, signature and filters. */
class UserSettingsTest extends InCheckout {
    private static final String ROT13 = "tr a-z n-za-m";

    @Test
    void aChangeToAConditionalIncludeShowsInTheNextCommit() throws IOException {
        Path included = Files.writeString(sandbox.home().resolve("work"), "[user]\nemail = a@work.test\n");
        repo.git("config", "--global", "includeIf.gitdir:my café/.path", included.toString());
        checkout.save(ENTRY, "old\n");
        Files.writeString(included, "[user]\nname = Zoë\nemail = b@work.test\n[committer]\nname = Bot\n");

        checkout.assertCommits();

        assertThat(repo.git("log", "-2", "--format=%an %ae %cn").lines())
                .containsExactly("Zoë b@work.test Bot", "Test User a@work.test Test User");
    }

    @Test
    void waitsForAnIdentity() throws IOException {
        repo.git("config", "--global", "--remove-section", "user");
        repo.git("config", "user.useConfigOnly", "true");

        assertThat(checkout.assertDefers(Reason.NO_IDENTITY)).contains("user.email");

        repo.git("config", "user.name", "Late");
        repo.git("config", "user.email", "late@example.test");
        checkout.assertCommits();
    }

    @Test
    void signsOffInTheParagraphOfTrailers() throws IOException {
        String signoff = "Signed-off-by: Test User <user@example.test>\n";
        checkout.save("fix: subject", true);
        assertThat(message()).isEqualTo("fix: subject\n\n" + signoff);

        checkout.remove(ENTRY);
        checkout.save("\nSubject \n\n\n# kept\n\nRefs: 12\n\n", true);
        assertThat(message()).isEqualTo("Subject\n\n# kept\n\nRefs: 12\n" + signoff);
    }

    @Test
    void theCommitMsgHookMayEditTheMessage() throws IOException {
        repo.git("config", "core.hooksPath", "tools/hooks");
        Sandbox.script(
                repo.root().resolve("tools/hooks/commit-msg"), "printf '\\nOn: %s' $(git branch --show) >>\"$1\"");

        checkout.assertCommits();

        assertThat(message()).isEqualTo(SUBJECT + "\n\nOn: main\n");
        assertThat(repo.read(".git/COMMIT_EDITMSG")).isEqualTo("Start\n");
        assertThat(repo.root().resolve(".git/repomem")).isEmptyDirectory();
    }

    @Test
    void theCommitMsgHookMayRefuse() throws IOException {
        checkout.hook("commit-msg", "printf '\\033[31mName a ticket,\\nplease' >&2; exit 1");
        assertThat(checkout.assertDefers(Reason.HOOK_REFUSED))
                .isEqualTo("the commit-msg hook refused the message: Name a ticket, please");

        checkout.hook("commit-msg", ": >\"$1\"");
        assertThat(checkout.assertDefers(Reason.HOOK_REFUSED)).endsWith("left the message empty");

        assertThat(repo.root().resolve(".git/hooks/commit-msg").toFile().setExecutable(false, false))
                .isTrue();
        checkout.assertCommits();
    }

    @Test
    void noOtherHookRuns() throws IOException {
        for (String hook : List.of(
                "pre-commit", "prepare-commit-msg", "post-commit", "reference-transaction", "post-index-change")) {
            checkout.hook(hook, "touch ran-" + hook + "; exit 1");
        }

        checkout.save();
        checkout.committer().commit(request(change(".memory/not-on-disk.yaml", TEXT)));

        assertThat(repo.root()).isDirectoryNotContaining("glob:**/ran-*");
        assertThat(repo.commitSubjects()).hasSize(3);
    }

    @Test
    void hooksThatAreNamedInTheSettingsAreTreatedAlike() throws IOException {
        repo.git("config", "hook.ticket.event", "commit-msg");
        repo.git("config", "hook.ticket.command", "echo SHOP-1 >>");
        assumeTrue(repo.tryGit("hook", "list", "commit-msg").succeeded(), "needs git 2.54");
        repo.git("config", "hook.other.command", "touch ran; true");
        repo.git("config", "hook.other.event", "reference-transaction");
        repo.git("config", "--add", "hook.other.event", "post-index-change");

        checkout.save();

        assertThat(repo.root().resolve("ran")).doesNotExist();
        assertThat(message()).isEqualTo(SUBJECT + "\nSHOP-1\n");
    }

    @Test
    void signsWithTheUsersKey() throws IOException {
        assumeTrue(Subprocess.find(repo.environment(), "ssh-keygen").isPresent(), "needs ssh-keygen");
        Path key = sandbox.home().resolve("key");
        Subprocess.run(
                repo.environment(),
                List.of("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key.toString()),
                Duration.ofMinutes(1));
        Path signers = Files.writeString(
                sandbox.home().resolve("signers"), "user@example.test " + Files.readString(Path.of(key + ".pub")));
        repo.git("config", "commit.gpgSign", "yes");
        repo.git("config", "gpg.format", "ssh");
        repo.git("config", "user.signingKey", key.toString());
        repo.git("config", "gpg.ssh.allowedSignersFile", signers.toString());

        checkout.assertCommits();

        assertThat(repo.git("log", "-1", "--format=%G?")).isEqualTo("G");
    }

    @Test
    void neverFallsBackToAnUnsignedCommit() throws IOException {
        sandbox.standIn("gpg", "cat >/dev/null; exit 2");
        repo.git("config", "commit.gpgSign", "true");

        assertThat(checkout.assertDefers(Reason.SIGNING_FAILED)).startsWith("signing failed: gpg failed to sign");
    }

    @Test
    void commitsWhatTheCleanFilterMakes() throws IOException {
        filter(ROT13, ROT13);
        repo.write(".memory/a.yaml", "abc\n");
        repo.write(".memory/b.yaml", "by hand\n");
        checkout.committer().commit(request(change(".memory/a.yaml", "abc\n"), change(".memory/b.yaml", "def\n")));

        checkout.assertCommits();

        assertThat(repo.git("show", "HEAD:" + ENTRY, "HEAD:.memory/a.yaml", "HEAD:.memory/b.yaml"))
                .isEqualTo("pbagrag: Ufr cacz\nnop\nqrs");
        assertThat(repo.tryGit("cat-file", "-e", repo.git("hash-object", "--no-filters", ENTRY))
                        .succeeded())
                .isFalse();
        assertThat(new History(Checkout.git(repo)).committed(ENTRY).orElseThrow())
                .asString()
                .isEqualTo(TEXT);
        assertThat(checkout.save()).isInstanceOf(Unchanged.class);
    }

    @Test
    void commitsThroughAFilterThatNeverGivesTheSameBytesTwice() throws IOException {
        filter("echo $$; cat", "tail -n +2");

        checkout.save();

        assertThat(repo.git("cat-file", "--filters", "HEAD:" + ENTRY)).isEqualTo(TEXT.strip());
        assertThat(repo.git("diff-index", "--cached", "HEAD")).isEmpty();
    }

    @Test
    void aFailingFilterCommitsNothingInClear() throws IOException {
        filter("exit 1", "cat");

        assertThat(checkout.assertDefers(Reason.GIT_FAILED)).contains("external filter");
    }

    @Test
    void convertsLineEnds() throws IOException {
        repo.git("config", "core.autocrlf", "true");

        checkout.save(ENTRY, "a\r\nb\r\n");

        assertThat(repo.git("show", "HEAD:" + ENTRY)).isEqualTo("a\nb");
        assertThat(repo.status()).isEmpty();
    }

    @Test
    void writesTheMessageInTheUsersEncodingWhereItFits() throws IOException {
        repo.git("config", "i18n.commitEncoding", "ISO-8859-1");
        checkout.save("Café", false);
        assertThat(repo.tryGit("cat-file", "commit", "HEAD").bytes())
                .asString(ISO_8859_1)
                .endsWith("encoding ISO-8859-1\n\nCafé\n");

        checkout.remove(ENTRY);
        checkout.save("数据库", false);
        assertThat(repo.git("log", "-1", "--encoding=UTF-8", "--format=%s")).isEqualTo("数据库");
    }

    @Test
    void givesObjectsThePermissionsOfASharedRepository() throws IOException {
        repo.git("config", "core.sharedRepository", "0660");

        checkout.assertCommits();

        for (String id : repo.git("rev-parse", "HEAD", "HEAD^{tree}", "HEAD:" + ENTRY)
                .lines()
                .toList()) {
            assertThat(Files.getPosixFilePermissions(
                            repo.root().resolve(".git/objects/" + id.substring(0, 2) + "/" + id.substring(2))))
                    .containsExactlyInAnyOrder(PosixFilePermission.OWNER_READ, PosixFilePermission.GROUP_READ);
        }
    }

    private void filter(String clean, String smudge) throws IOException {
        repo.commit(".gitattributes", ".memory/** filter=crypt\n", "Encrypt");
        repo.git("config", "filter.crypt.clean", clean);
        repo.git("config", "filter.crypt.smudge", smudge);
    }

    private String message() throws IOException {
        return repo.git("log", "-1", "--format=%B");
    }
}
