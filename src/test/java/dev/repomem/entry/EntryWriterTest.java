package dev.repomem.entry;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repomem.system.UserError;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EntryWriterTest {
    @ParameterizedTest
    @ValueSource(strings = {"no", "Y", "null", "1.10", "1e5", "e1234567", "0o17", "12:30", "2026-12-25", ".inf", "~"})
    void textThatAParserCouldTakeForAnotherTypeIsQuoted(String text) {
        assertThat(write(Entry.builder(text, text))).isEqualTo("id: \"" + text + "\"\ncontent: \"" + text + "\"\n");
    }

    @Test
    void tabsAndSpacesStayInALiteralBlock() {
        assertThat(write(Entry.builder("a", " lead\n\ttab\ntrail \n\n")))
                .isEqualTo("id: a\ncontent: |2+\n   lead\n  \ttab\n  trail \n\n");
    }

    @Test
    void aBlockThatSomeParsersWouldShortenIsQuoted() {
        assertThat(write(Entry.builder("a", " x\n "))).isEqualTo("id: a\ncontent: \" x\\n\\\n  \\ \"\n");
    }

    @Test
    void aFileMayReachTheLimitButNotPassIt() {
        String content = "x".repeat(Limits.FILE_BYTES - "id: a\ncontent: \n".length());

        assertThat(write(Entry.builder("a", content))).hasSize(Limits.FILE_BYTES);
        assertThatThrownBy(() -> write(Entry.builder("a", content + "x")))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("limit of 1 MiB");
        assertThatThrownBy(() -> rewrite("# comment\ncontent: c\n", e -> e.content(content)))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("limit of 1 MiB");
    }

    @Test
    void aFileThatCouldNotBeReadIsNotWritten() {
        assertThatThrownBy(() -> write(Entry.builder("../a", "c")))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("'id' must be");
    }

    @Test
    void anUnreadableFileIsNotRewritten() {
        Entry entry = Entry.builder("a", "c").build();

        assertThatThrownBy(() -> EntryWriter.rewrite("content: c\nkind: tip".getBytes(UTF_8), "a.yaml", entry))
                .isInstanceOf(UserError.class)
                .hasMessageStartingWith("a.yaml:2: unknown kind");
    }

    @Test
    void onlyTheChangedValueChanges() {
        String file = """
                ---
                # note
                Severity:   Warning  # for now
                ID: 'a'
                kind: note
                Tags: A, b

                created: 3 Dec 2026
                content: >
                  folded
                x-n: 3
                """.replace("\n", "\r\n");

        assertThat(rewrite(file, e -> e)).isEqualTo(file);
        assertThat(rewrite(file, e -> e.severity(Severity.CRITICAL))).isEqualTo(file.replace("Warning", "critical"));
    }

    @Test
    void oneChangedLineOfABlockIsAOneLineDiff() {
        String file = "id: a\ncontent: |  # steps\n    one\n    \n    two\n    \n    three\n    \nwhy: w\n";

        assertThat(rewrite(file, e -> e.content("one\n\n2\n\nthree\n"))).isEqualTo(file.replace("two", "2"));
    }

    @Test
    void newKeysAndTheIdGoToTheirPlaces() {
        assertThat(rewrite(
                        "# note\nlayer: deep\ncontent: c\nx-own: 1\n",
                        e -> e.kind(Kind.LESSON).pinned(true)))
                .isEqualTo("# note\nid: stem\nlayer: deep\nkind: lesson\ncontent: c\npinned: true\nx-own: 1\n");
    }

    @Test
    void aKeyAtItsDefaultGoesAndItsCommentStays() {
        String file = "pinned: true\nid: a\nstatus: archived # until May\ncontent: c\npinned: true\n";

        assertThat(rewrite(file, e -> e.pinned(false).status(Status.ACTIVE)))
                .isEqualTo("id: a\n# until May\ncontent: c\n");
    }

    @Test
    void aCommentLeftBelowABlockDoesNotJoinIt() {
        assertThat(rewrite("id: a\ncontent: |\n  c\nsupersedes:\n  - b\n  # old\n", e -> e.supersedes(List.of())))
                .isEqualTo("id: a\ncontent: |\n  c\n# old\n");
    }

    @Test
    void listsKeepTheirStyleAndTheirOtherItems() {
        String file = "id: a\ntags:\n- A # first\n- b\ncontent: c\non_paths: [ 'x', y, z ]\n";

        assertThat(rewrite(file, e -> e.tags(List.of("a", "new", "b")).onPaths(List.of("x", "z", "*.sql"))))
                .isEqualTo("id: a\ntags:\n- A # first\n- new\n- b\ncontent: c\non_paths: [ 'x', z, \"*.sql\" ]\n");
    }

    @Test
    void anItemAddedAfterACommentStartsANewLine() {
        assertThat(rewrite("id: a\ncontent: c\ntags: [a # first\n  ]\n", e -> e.tags(List.of("a", "b"))))
                .isEqualTo("id: a\ncontent: c\ntags: [a, # first\n       b\n  ]\n");
    }

    @Test
    void aFileKeepsItsOwnKeysAndCommentsWhenItIsConfirmed() {
        String file =
                "id: a\ncontent: c\nfiles:\n  - path: gone\n  - path: b # main\n    seen: old\n    x-line: 3\n  - c\n";

        assertThat(rewrite(file, e -> e.files(List.of(new Anchor("b", "new"), new Anchor("c", "too")))))
                .isEqualTo("""
                        id: a
                        content: c
                        files:
                          - path: b # main
                            seen: new
                            x-line: 3
                          - path: c
                            seen: too
                        """);
    }

    @Test
    void aMaskedExtraLeavesNoTraceOfItsOldValue() {
        String file = "id: a\ncontent: c\nx-db:\n  port: 5432\n  password: hunter2\n  password: hunter2\n";

        assertThat(rewrite(file, e -> e.extras(Map.of("x-db", Map.of("port", "5432", "password", "[redacted]")))))
                .isEqualTo("id: a\ncontent: c\nx-db:\n  port: 5432\n  password: \"[redacted]\"\n");
    }

    @Test
    void jsonStaysJson() {
        assertThat(rewrite(
                        "{\n\t\"content\": \"c\",\n\t\"why\": \"w\"\n}\n",
                        e -> e.why("").tags(List.of("t"))))
                .isEqualTo("{\n\t\"id\": \"stem\",\n\t\"tags\": [\"t\"],\n\t\"content\": \"c\"\n}\n");
    }

    @Test
    void anIndentedDocumentStaysIndented() {
        assertThat(rewrite("  content: c\n", e -> e.why("a\nb")))
                .isEqualTo("  id: stem\n  content: c\n  why: |-\n    a\n    b\n");
    }

    @Test
    void aDisputedFileIsSettledFromOurSide() {
        String file = "id: a\n<<<<<<< HEAD\ncontent: npm # ours\n=======\ncontent: yarn\n>>>>>>> topic\n";

        assertThat(rewrite(file.getBytes(UTF_8), Entry.builder("a", "pnpm")))
                .isEqualTo("id: a\ncontent: pnpm # ours\n");
    }

    @Test
    void utf16BecomesUtf8() {
        assertThat(rewrite("id: a\ncontent: café\n".getBytes(UTF_16), Entry.builder("a", "café")))
                .isEqualTo("id: a\ncontent: café\n");
    }

    @Test
    void aLayoutThatCannotBeEditedIsWrittenAnewWithItsExtrasAndComments() {
        assertThat(rewrite("? content\n: c # note\nx-own: mine\n", e -> e.content("d")))
                .isEqualTo("# note\nid: stem\ncontent: d\nx-own: mine\n");
    }

    private static String write(Entry.Builder entry) {
        return new String(EntryWriter.write(entry.build()), UTF_8);
    }

    private static String rewrite(String file, UnaryOperator<Entry.Builder> change) {
        byte[] bytes = file.getBytes(UTF_8);
        Entry entry = ((Reading.Readable) EntryReader.read(bytes, "stem.yaml")).entry();
        return rewrite(bytes, change.apply(entry.toBuilder()));
    }

    private static String rewrite(byte[] file, Entry.Builder changed) {
        return new String(EntryWriter.rewrite(file, "stem.yaml", changed.build()), UTF_8);
    }
}
