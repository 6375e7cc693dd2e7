package dev.repomem.git;

import static dev.repomem.git.Checkout.ENTRY;
import static dev.repomem.git.Checkout.SUBJECT;
import static dev.repomem.git.Checkout.TEXT;
import static dev.repomem.git.Checkout.change;
import static dev.repomem.git.Checkout.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.repomem.git.CommitResult.Committed;
import dev.repomem.git.CommitResult.Unchanged;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CommitterTest extends InCheckout {
    @Test
    void commitsOnlyOurFileAndLeavesTheUsersWork() throws IOException {
        repo.write("staged.txt", "staged\n");
        repo.git("add", "staged.txt");
        repo.write("staged.txt", "and edited\n");
        repo.write("README.md", "edited\n");
        repo.write(".env", "KEY=1\n");
        repo.write("planned.txt", "later\n");
        repo.git("add", "--intent-to-add", "planned.txt");
        List<String> before = repo.status();

        checkout.assertCommits();

        assertThat(repo.status()).isEqualTo(before);
        assertThat(repo.git("show", ":staged.txt")).isEqualTo("staged");
        assertThat(repo.commitSubjects()).containsExactly(SUBJECT, "Start");
        assertThat(repo.read(".git/COMMIT_EDITMSG")).isEqualTo("Start\n");
    }

    @Test
    void notesTheCommitInBothReflogs() throws IOException {
        checkout.save();

        assertThat(repo.git("reflog", "-1", "--format=%gs", "HEAD")).isEqualTo("commit: " + SUBJECT);
        assertThat(repo.git("reflog", "-1", "--format=%gs", "main")).isEqualTo("commit: " + SUBJECT);
    }

    @Test
    void datesTheCommitByTheClockInTheUsersZone() throws IOException {
        sandbox.set("TZ", "IST-5:30");
        Clock clock = Clock.fixed(Instant.parse("2026-03-01T10:00:00Z"), ZoneOffset.UTC);

        new Checkout(repo, new Committer(Checkout.git(repo), clock)).assertCommits();

        assertThat(repo.git("log", "-1", "--format=%aI %cI"))
                .isEqualTo("2026-03-01T15:30:00+05:30 2026-03-01T15:30:00+05:30");
    }

    @Test
    void repeatingARequestAddsNoCommit() throws IOException {
        Committed first = (Committed) checkout.save();

        assertThat(checkout.save()).isEqualTo(new Unchanged(first.commitId()));
        assertThat(checkout.remove(".memory/never.yaml")).isEqualTo(new Unchanged(first.commitId()));
        assertThat(checkout.committer().commit(request())).isEqualTo(new Unchanged(first.commitId()));
    }

    @Test
    void removingTheLastFileRemovesItsFolders() throws IOException {
        checkout.save();

        assertThat(checkout.remove(ENTRY)).isInstanceOf(Committed.class);

        assertThat(repo.git("rev-parse", "HEAD^{tree}")).isEqualTo(repo.git("rev-parse", "HEAD~2^{tree}"));
        assertThat(repo.status()).isEmpty();
    }

    @Test
    void commitsTheGivenBytesNotALaterHandEdit() throws IOException {
        repo.write(ENTRY, "content: by hand\n");
        repo.write(".memory/same.yaml", "same\n");

        checkout.committer()
                .commit(request(
                        change(ENTRY, TEXT), change(".memory/same.yaml", "same\n"), change(".memory/gone.yaml", "")));

        assertThat(repo.git("show", "HEAD:" + ENTRY)).isEqualTo(TEXT.strip());
        assertThat(repo.read(ENTRY)).isEqualTo("content: by hand\n");
        assertThat(repo.status()).containsExactly(" M " + ENTRY, " D .memory/gone.yaml");
    }

    @Test
    void keepsTheModeThatHeadHas() throws IOException {
        Path file = repo.write(ENTRY, "old\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
        repo.commit(ENTRY, "old\n", "By hand");
        assertThat(file.toFile().setExecutable(false)).isTrue();

        checkout.save();

        assertThat(repo.git("ls-tree", "HEAD", ENTRY)).startsWith("100755");
        assertThat(repo.status()).containsExactly(" M " + ENTRY);
    }

    @Test
    void updatesAFileThatGitWasToldNotToLookAt() throws IOException {
        checkout.save(ENTRY, "old\n");
        repo.git("update-index", "--skip-worktree", ENTRY);

        checkout.assertCommits();
    }

    @Test
    void takesAnyNameLiterally() throws IOException {
        repo.write(".memory/by hand.yaml", "theirs\n");
        for (String path : List.of(
                ".memory/café 数据.yaml", ".memory/*.yaml", ".memory/a\"b\\c\nd,e.yaml", "-n", ":(top)x", "\"q")) {
            assertThat(checkout.save(path, TEXT)).as(path).isInstanceOf(Committed.class);
            assertThat(repo.git("show", "--format=", "--name-only", "-z")).isEqualTo(path + "\0");
        }
        assertThat(repo.status()).containsExactly("?? \".memory/by hand.yaml\"");
    }

    @Test
    void aPathCannotLeaveTheWorkTree() {
        for (String path : List.of("../x", "/etc/x", "a//b", "a/./b", "")) {
            assertThatIllegalArgumentException().isThrownBy(() -> change(path, TEXT));
        }
    }

    @Test
    void commitsAnImportOfThousandsAtOnce() throws IOException {
        List<FileChange> changes = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            String path = ".memory/entries/2026-0" + i % 9 + "/entry \"" + i + "\".yaml";
            repo.write(path, "content: " + i / 2 + "\n");
            changes.add(change(path, "content: " + i / 2 + "\n"));
        }

        assertThat(checkout.committer().commit(request(changes.toArray(FileChange[]::new))))
                .isInstanceOf(Committed.class);

        assertThat(repo.git("diff-index", "HEAD")).isEmpty();
        assertThat(repo.status()).isEmpty();
        assertThat(repo.commitSubjects()).hasSize(2);
        repo.git("fsck", "--strict");
    }

    @Test
    void buildsTheTreeThatGitWouldForRandomChanges() throws IOException {
        long seed = new Random().nextLong();
        Random random = new Random(seed);
        List<String> folders = List.of("", "a/", "a/b/", "a.b/", "é/", "a-/");
        List<String> names = List.of("a.yaml", "a0", "a-b", "b.", "b0", "éa", "𝒳", "Ｚ");
        for (int round = 0; round < 6; round++) {
            List<FileChange> changes = new ArrayList<>();
            for (int i = 0; i < 12; i++) {
                String path = folders.get(random.nextInt(folders.size())) + names.get(random.nextInt(names.size()));
                if (random.nextInt(3) == 0) {
                    Files.deleteIfExists(repo.root().resolve(path));
                    changes.add(new FileChange(path, null));
                } else {
                    String text = "x".repeat(random.nextInt(1 << random.nextInt(18)));
                    repo.write(path, text);
                    changes.add(change(path, text));
                }
            }

            checkout.committer().commit(request(changes.toArray(FileChange[]::new)));

            assertThat(repo.status()).as("seed %d", seed).isEmpty();
            assertThat(repo.git("rev-parse", "HEAD^{tree}")).as("seed %d", seed).isEqualTo(repo.git("write-tree"));
        }
    }

    @Test
    void ignoresTheRepositoryThatAHookWasCalledFor() throws IOException {
        TestRepo other = sandbox.repo("other");
        Sandbox inHook = new Sandbox(Files.createDirectory(sandbox.root().resolve("hook")));
        inHook.set("GIT_DIR", other.root().resolve(".git").toString());
        inHook.set("GIT_INDEX_FILE", other.root().resolve(".git/index").toString());
        inHook.set("GIT_WORK_TREE", other.root().toString());

        new Checkout(repo, Checkout.of(new TestRepo(inHook, repo.root())).committer()).assertCommits();

        assertThat(other.commitSubjects()).containsExactly("Start");
        assertThat(other.status()).isEmpty();
    }
}
