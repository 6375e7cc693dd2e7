package dev.repomem.merge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryFields;
import dev.repomem.entry.EntryReader;
import dev.repomem.entry.EntryWriter;
import dev.repomem.entry.RandomEntries;
import dev.repomem.entry.Reading;
import dev.repomem.secrets.Masks;
import dev.repomem.system.Environment;
import dev.repomem.testing.Shell;
import dev.repomem.testing.TestClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergeDriverTest {
    private static final String TOKEN = "ghp_" + "R8kT2mQx7LpZ4vNc9WbY" + "3sHd6JfA1eUg5KoI";

    @TempDir
    Path folder;

    private Optional<String> conflict = Optional.empty();

    @Test
    void listsMergeAsSetsAndTextByLine() throws IOException {
        assertThat(clean(
                        "id: a\ntags: [ci, old]\ncontent: |\n  One\n  Two\n",
                        "id: a\ntags: [ci, db]\ncontent: |\n  First\n  Two\nstatus: archived\n",
                        "id: a\ntags: [ci, old, web]\ncontent: |\n  One\n  Second\n  Third\nwhy: Speed\n"))
                .isEqualTo(
                        "id: a\ntags: [ci, db, web]\ncontent: |\n  First\n  Second\n  Third\nwhy: Speed\nstatus: archived\n");
    }

    @Test
    void twoConfirmationsMergeAlikeInBothClones() throws IOException {
        String base = "id: a\ncontent: x\nfiles:\n  - path: a.py\n    seen: v1:55\n  - path: b.py\n    seen: v1:55\n";
        String one = "id: a\ncontent: x\nfiles:\n  - path: a.py\n    seen: v1:11\n  - path: b.py\n    seen: v1:33\n";
        String other = "id: a\ncontent: x\nfiles:\n  - path: a.py\n    seen: v1:22\n  - path: c.py\n";

        assertThat(clean(base, one, other)).isEqualTo(other).isEqualTo(clean(base, other, one));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void commentsUnknownKeysAndLineEndsStay(String end) throws IOException {
        String base = "# Old\nid: a\ntags: [ci]\ncontent: x\nx-team:\n  owner: web\n";
        String ours = "# Old\nid: a\n# Ours\ntags: [ci, db] # why db\ncontent: x\nx-team:\n  owner: api\n";
        String theirs =
                "id: a\n# Theirs\ntags: [ci, web] # why web\ncontent: x\nx-team:\n  owner: web\n  ticket: T-1\n";

        assertThat(clean(base, ours.replace("\n", end), theirs)).isEqualTo("""
                        # why web
                        id: a
                        # Ours
                        tags: [ci, db, web] # why db
                        # Theirs
                        content: x
                        x-team:
                          owner: api
                          ticket: T-1
                        """.replace("\n", end));
    }

    @Test
    void aDerivedSummaryIsDerivedAgainAndAWrittenOneWins() throws IOException {
        String base = "id: a\nsummary: One Two\ncontent: |\n  One\n  Two\n";
        String ours = "id: a\nsummary: First Two\ncontent: |\n  First\n  Two\n";

        assertThat(clean(base, ours, "id: a\nsummary: One Second\ncontent: |\n  One\n  Second\n"))
                .contains("summary: First Second\n");
        assertThat(clean(base, ours, base.replace("One Two", "Counting"))).contains("summary: Counting\n", "First");
    }

    @Test
    void theMarkOfACredentialFollowsTheCredential() throws IOException {
        String base = "id: a\ncontent: Use " + TOKEN + "\n";
        base += "secrets: " + Masks.hide(Entry.builder("a", TOKEN).build()).secrets() + "\n";
        String removed = "id: a\ncontent: Ask for the token\n";

        assertThat(clean(base, removed, base + "pinned: true\n")).doesNotContain("secrets", TOKEN);
        assertThat(clean(base, removed, base + "why: Also " + TOKEN + "\n")).contains("secrets: [");
        assertThat(clean(removed, removed + "secrets: [future]\n", removed + "pinned: true\n"))
                .contains("secrets: [future]");
    }

    @Test
    void markersGoRoundTheDisputedLinesOnly() throws IOException {
        assertThat(merged(
                        "id: a\ntags: [js]\ncontent: |\n  Use npm\n  Commit the lock file\n",
                        "id: a\ntags: [js, ci]\ncontent: |\n  Use pnpm\n  Commit the lock file\n",
                        "id: a\ntags: [js, web]\ncontent: |\n  Use yarn\n  Commit the lock file too\n"))
                .isEqualTo("""
                        id: a
                        tags: [js, ci, web]
                        content: |
                        <<<<<<< ours
                          Use pnpm
                        =======
                          Use yarn
                        >>>>>>> theirs
                          Commit the lock file too
                        """);
        assertThat(conflict)
                .contains("repomem: conflict in note.yaml: the sides differ in content. `repomem get a` shows both;"
                        + " settle it with `repomem update`, then `git add` the file.");
    }

    @Test
    void changesThatTogetherLeaveNoContentAreDisputed() throws IOException {
        merged("content: |\n  One\n  Two\n", "content: |\n  One\n", "content: |\n  Two\n");

        assertThat(conflict).get().asString().contains("differ in content");
    }

    @Test
    void withoutABaseWhatEitherSideSaysIsNew() throws IOException {
        assertThat(clean(
                        "",
                        "id: a\ntags: [ci]\ncreated: 2026-02-01T00:00:00Z\ncontent: x\n",
                        "id: a\ntags: [db]\ncreated: 2026-01-01T00:00:00Z\ncontent: x\nwhy: Speed\n"))
                .isEqualTo("id: a\ntags: [ci, db]\ncreated: 2026-01-01T00:00:00Z\ncontent: x\nwhy: Speed\n");
        assertThat(merged("", "content: One\n", "content: Two\n")).contains("<<<<<<< ours", "One", "Two");
    }

    @Test
    void aDisputedBaseThatWasSettledInTwoWaysStaysDisputed() throws IOException {
        String base = "id: a\n<<<<<<<<< one\ncontent: One\n=========\ncontent: Two\n>>>>>>>>> other\n";

        assertThat(merged(base, "id: a\ncontent: One\n", "id: a\ncontent: Two\n"))
                .isEqualTo("id: a\n<<<<<<< ours\ncontent: One\n=======\ncontent: Two\n>>>>>>> theirs\n");
        assertThat(clean(base, "id: a\ncontent: Two\n", "id: a\ncontent: Two\nwhy: Speed\n"))
                .contains("why: Speed");
    }

    @Test
    void anAncestorOfThreeCommitsDisputesOnlyTheLineThatTheyDo() throws IOException {
        String start = "id: a\ncontent: |\n  One\n  Two\n";
        Path ancestor = Files.writeString(folder.resolve("ancestor"), start.replace("One", "Un"));
        for (String word : List.of("Uno", "Eins")) {
            Path commit = Files.writeString(folder.resolve("commit"), start.replace("One", word));
            new MergeDriver(Files.writeString(folder.resolve("start"), start), ancestor, commit, "note.yaml", 9)
                    .makeAncestor(new Environment(folder, Map.of()));
        }

        assertThat(merged(Files.readString(ancestor), start.replace("One", "Un"), "id: a\ncontent: |\n  Uno\n  Dos\n"))
                .isEqualTo("id: a\ncontent: |\n<<<<<<< ours\n  Un\n=======\n  Uno\n>>>>>>> theirs\n  Dos\n");
    }

    @Test
    void anUnreadableSideIsMergedByLine() throws IOException {
        String base = "id: a\n\ncontent: x\n\nkind: note\n";

        assertThat(clean(base, base.replace("x", "w"), base.replace("note", "nonsense")))
                .isEqualTo("id: a\n\ncontent: w\n\nkind: nonsense\n");
        assertThat(merged(base, base.replace("note", "lesson"), base.replace("note", "nonsense")))
                .contains("<<<<<<< ours\nkind: lesson\n=======\nkind: nonsense\n");
        assertThat(conflict).get().asString().contains("only by line");
    }

    @Test
    void aMissingFileIsNamedAndOursIsLeftAlone() throws IOException {
        Path ours = Files.writeString(folder.resolve("ours"), "content: x\n");

        Shell.Outcome outcome = new Shell(new Environment(folder, Map.of()), new TestClock())
                .run("merge-driver", "ours", "ours", "gone");

        assertThat(outcome.code()).isEqualTo(1);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains("gone is not a file");
        assertThat(ours).hasContent("content: x");
    }

    /** Pass {@code -Dmerges=N} for a longer run. */
    @Test
    void anyMergeOfAwkwardEntriesReadsBackAndKeepsWhatOneSideChanged() throws IOException {
        RandomEntries random = new RandomEntries(RandomEntries.SEED);
        for (int i = 0; i < Integer.getInteger("merges", 60); i++) {
            Entry base = random.entry();
            Entry ours = random.change(random.change(random.change(base)));
            Entry theirs = random.change(random.change(random.change(base)));
            String text = merged(textOf(base), textOf(ours), textOf(theirs));
            Reading reading = EntryReader.read(text.getBytes(UTF_8), "note.yaml");
            String label = "seed " + RandomEntries.SEED + ", merge " + i + "\n" + text;
            Class<?> expected = conflict.isPresent() ? Reading.Disputed.class : Reading.Readable.class;
            assertThat(reading).as(label).isInstanceOf(expected);
            List<Entry> results = reading instanceof Reading.Disputed sides
                    ? List.of(sides.ours(), sides.theirs())
                    : List.of(((Reading.Readable) reading).entry());
            Map<String, Object> old = EntryFields.of(base);
            Map<String, Object> left = EntryFields.of(ours);
            Map<String, Object> right = EntryFields.of(theirs);
            Set<String> keys = new HashSet<>(old.keySet());
            keys.addAll(left.keySet());
            keys.addAll(right.keySet());
            // These follow other fields, or have one item for each path.
            keys.removeAll(List.of("summary", "secrets", "files"));
            for (String key : keys) {
                boolean onlyTheirs = Objects.equals(old.get(key), left.get(key));
                if (onlyTheirs || Objects.equals(old.get(key), right.get(key))) {
                    for (Entry result : results) {
                        assertThat(EntryFields.of(result).get(key))
                                .as(label)
                                .isEqualTo((onlyTheirs ? right : left).get(key));
                    }
                }
            }
        }
    }

    private static String textOf(Entry entry) {
        return new String(EntryWriter.write(entry), UTF_8);
    }

    private String clean(String base, String ours, String theirs) throws IOException {
        String text = merged(base, ours, theirs);
        assertThat(conflict).as(text).isEmpty();
        return text;
    }

    private String merged(String base, String ours, String theirs) throws IOException {
        MergeDriver driver = new MergeDriver(
                Files.writeString(folder.resolve("base"), base),
                Files.writeString(folder.resolve("ours"), ours),
                Files.writeString(folder.resolve("theirs"), theirs),
                "note.yaml",
                MergeDriver.SHORTEST_MARKER);
        conflict = driver.run(new Environment(folder, Map.of("PATH", System.getenv("PATH"))));
        return Files.readString(driver.ours());
    }
}
