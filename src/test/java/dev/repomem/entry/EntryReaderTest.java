package dev.repomem.entry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EntryReaderTest {
    private static final String CLEAN = "id: abcd\ntags: [a, b]\non_paths: [x/y]\ncontent: |\n  café\n  😀\n";
    private static final Entry ENTRY = Entry.builder("abcd", "café\n😀\n")
            .tags(List.of("a", "b"))
            .onPaths(List.of("x/y"))
            .build();

    static Stream<String> spellings() {
        return Stream.of(
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.strip(),
                "%YAML 1.2\n---\n" + CLEAN + "...\n",
                "# note\n---\n" + CLEAN + "---\n",
                CLEAN.indent(4),
                CLEAN.replace(": ", ":\t"),
                CLEAN.replace("]\n", "]\t\n \n # note\n"),
                CLEAN.replace("id: abcd\n", ""),
                CLEAN.replace("id: abcd", "id:"),
                CLEAN.replace("id: abcd", "id: !!str abcd"),
                CLEAN.replace("[a, b]", "A,\u00A0b , a,"),
                CLEAN.replace("[a, b]", "\n- a\n-\n- b"),
                CLEAN.replace("[x/y]", "|\n  x/y\n"),
                CLEAN.replace("on_paths", "onPaths").replace("tags", "TAGS"),
                CLEAN + "tags: [a, b]\nTags: [a, b]\n",
                CLEAN + "kind: Note #plain\nwhy: ~\nfiles: []\npinned: No\nsession: null\n",
                "{\n\t\"content\":\"caf\\u00e9\\n\\ud83d\\ude00\\n\",\n\t\"tags\": \"a,b\", \"on_paths\": [\"x\\/y\"]}");
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void aHandWrittenFileReadsLikeACleanOne(String file) {
        assertThat(read(file)).isEqualTo(new Reading.Readable(ENTRY));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void everyUnicodeEncodingReadsWithOrWithoutItsMark(String encoding) {
        for (String mark : List.of("", "\uFEFF")) {
            assertThat(EntryReader.read((mark + CLEAN).getBytes(Charset.forName(encoding)), "a.yaml"))
                    .isEqualTo(new Reading.Readable(ENTRY));
        }
    }

    @Test
    void scalarsStayText() {
        Entry entry = entry("id: 0123\ncontent: no\ntags: [1.10, null, 1e5, 0x1F]\nx-n: 010");

        assertThat(entry.id()).isEqualTo("0123");
        assertThat(entry.content()).isEqualTo("no");
        assertThat(entry.tags()).containsExactly("1.10", "null", "1e5", "0x1f");
        assertThat(entry.extras()).isEqualTo(Map.of("x-n", "010"));
    }

    @Test
    void onlyTagsAndIdsSplitAtCommas() {
        Entry entry = entry("content: c\nsupersedes: aaaa, bbbb\non_commands: rm -rf a,b\nfiles: a,b.txt");

        assertThat(entry.supersedes()).containsExactly("aaaa", "bbbb");
        assertThat(entry.onCommands()).containsExactly("rm -rf a,b");
        assertThat(entry.files()).containsExactly(new Anchor("a,b.txt", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.8", ".80", "0,8", "80%", "8e-1", "'0.8'"})
    void confidenceHasSeveralSpellings(String number) {
        assertThat(entry("content: c\nconfidence: " + number).confidence()).isEqualTo(0.8);
    }

    @Test
    void aLiteFactOverItsLimitStillReads() {
        assertThat(entry("layer: lite\ncontent: " + "x".repeat(400)).content()).hasSize(400);
    }

    @Test
    void pastedUnicodeLineSeparatorsAreText() {
        assertThat(entry("content: |\n  a\u2028b\u0085c").content()).isEqualTo("a\u2028b\u0085c\n");
    }

    static Stream<Arguments> refusals() {
        String manyTags = IntStream.range(0, 65).mapToObj(i -> "t" + i).collect(Collectors.joining(","));
        return Stream.of(
                arguments("kind: tip", "unknown kind 'tip'; use one of: note, lesson,"),
                arguments("layer: S3CRET", "unknown layer; use one of: deep, lite"),
                arguments("status: S3CRET", "active, archived, proposed"),
                arguments("severity: S3CRET", "info, warning, critical"),
                arguments("session: {outcome: S3CRET}", "completed, partial"),
                arguments("session: S3CRET", "'session' must hold the keys"),
                arguments("pinned: S3CRET", "true or false"),
                arguments("confidence: 1.5", "from 0 to 1"),
                arguments("confidence: NaN", "from 0 to 1"),
                arguments("created: 01/02/2024", "ambiguous"),
                arguments("created: S3CRET", "not in a known form"),
                arguments("id: ../S3CRET", "without slashes"),
                arguments("content: S3CRET", "the key 'content' already has another value on line 1"),
                arguments("Content: S3CRET", "the key 'content' already has another value on line 1"),
                arguments("x: {S3CRET: a, S3CRET: b}", "this key already has another value"),
                arguments("tags: " + manyTags, "over the limit of 64"),
                arguments("tags: [#S3CRET]", "needs quotes, as one with '#' does"),
                arguments("tags: #S3CRET #b", "drop the rest of 'tags'"),
                arguments("summary: See issue #12 S3CRET", "drop the rest of 'summary'"),
                arguments("summary: Deploy: S3CRET", "': ' in it needs quotes"),
                arguments("summary: [S3CRET]", "a list where text belongs"),
                arguments("summary: `S3CRET` fails", "needs quotes"),
                arguments("summary: \"S3CRET", "never closed"),
                arguments("summary: \"C:\\S3CRET\"", "backslash"),
                arguments("summary: \"\\UFFFFFFFF\"", "single quotes"),
                arguments("summary: !S3CRET do not", "'!' needs quotes"),
                arguments("summary: &S3CRET more", "'&' needs quotes"),
                arguments("on_paths: *.S3CRET", "'*' or '&' needs quotes"),
                arguments("on_paths: [*S3CRET]", "'*' or '&' needs quotes"),
                arguments("on_commands: [echo a: S3CRET]", "keys and values where text belongs"),
                arguments("files: [{seen: S3CRET}]", "has no 'path'"),
                arguments("why: \u001b[0mS3CRET", "U+001B"),
                arguments("why:\u00A0S3CRET", "no-break space"),
                arguments("```S3CRET", "code fence"),
                arguments("S3CRET", "not a 'key: value' line"),
                arguments("[S3CRET]: a", "not a 'key: value' line"),
                arguments("\twhy: S3CRET", "indented with a tab"),
                arguments("--- S3CRET", "second document"),
                arguments("x: " + "[".repeat(20) + "]".repeat(20), "limit of 20 levels"),
                arguments("=======", "conflict markers"),
                arguments("<<<<<<< HEAD\nwhy: a\n=======", "conflict markers"),
                arguments(
                        "<<<<<<< HEAD\nkind: S3CRET\n=======\n>>>>>>> b", "conflict markers, and on one side unknown"));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void aRefusalGivesTheLineAndCauseButNoValue(String secondLine, String cause) {
        assertThat(read("content: 'c'\n" + secondLine + "\n"))
                .isInstanceOfSatisfying(Reading.Unreadable.class, unreadable -> {
                    assertThat(unreadable.cause()).contains(cause).doesNotContainIgnoringCase("S3CRET");
                    assertThat(unreadable.line()).isEqualTo(2);
                });
    }

    @Test
    void aNoBreakSpaceIsReportedOnItsOwnLine() {
        assertThat(read("id:\u00A0a\ncontent: c"))
                .isEqualTo(new Reading.Unreadable(
                        1, "a no-break space stands where YAML needs an ordinary one; type it again"));
    }

    @Test
    void anEntryNeedsContent() {
        assertThat(read("")).isEqualTo(new Reading.Unreadable(1, "the file is empty; an entry needs 'content'"));
        assertThat(read("id: a\ncontent: |")).isEqualTo(new Reading.Unreadable(2, "'content' is missing or empty"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "||||||| base\n  old\n", "|||||||\n<<<<<<<<< a\n=========\n>>>>>>>>> b\n"})
    void conflictMarkersGiveBothSides(String base) {
        String file = "content: |\n  =======\n<<<<<<< HEAD\n  npm\n" + base + "=======\n  pnpm\n>>>>>>> topic\n"
                + "<<<<<<< HEAD\n=======\npinned: true\n>>>>>>> topic\n";
        Reading expected = new Reading.Disputed(
                Entry.builder("abcd", "=======\nnpm\n").build(),
                Entry.builder("abcd", "=======\npnpm\n").pinned(true).build());

        assertThat(read(file)).isEqualTo(expected);
        assertThat(read(file.replace("\n", "\r\n"))).isEqualTo(expected);
    }

    @Test
    void conflictMarkersInsideQuotesAreNotText() {
        assertThat(read("content: \"a\n<<<<<<< HEAD\n  b\n=======\n  c\n>>>>>>> topic\n  d\""))
                .isEqualTo(new Reading.Disputed(
                        Entry.builder("abcd", "a b d").build(),
                        Entry.builder("abcd", "a c d").build()));
    }

    private static Entry entry(String file) {
        return ((Reading.Readable) read(file)).entry();
    }

    private static Reading read(String file) {
        return EntryReader.read(file.getBytes(UTF_8), "abcd.yml");
    }
}
