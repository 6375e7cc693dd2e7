package dev.repomem.exchange;

import static dev.repomem.exchange.Samples.entries;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryFields;
import dev.repomem.entry.EntryReader;
import dev.repomem.entry.EntryWriter;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Reading;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Status;
import dev.repomem.entry.Summaries;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest {
    @Test
    void aLessonWithInvalidFrontMatterGivesItsFields() {
        Entry entry = entries("x.md", Samples.LESSON).get(0);

        assertThat(entry.summary()).isEqualTo("Seeding: run it after the migrations, see #12");
        assertThat(entry.content()).isEqualTo("Run `make migrate` before `make seed`.");
        assertThat(entry.why()).isEqualTo("The seed script writes to\nthe newest columns.");
        assertThat(entry.apply()).isEqualTo("- On a fresh database\n- After a pull");
        assertThat(entry.kind()).isEqualTo(Kind.LESSON);
        assertThat(entry.extras()).isEqualTo(Map.of("x-name", "seed-after-migrating"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "**Why:** Slow",
                "**Why**: Slow",
                "Why: Slow",
                "- **Why:** Slow",
                "## Why\n\nSlow",
                "**Why?** Slow",
                "**Why**\nSlow"
            })
    void aReasonIsFoundInEachSpelling(String reason) {
        Entry entry = entries("x.md", "Avoid joins.\n\n" + reason).get(0);

        assertThat(List.of(entry.content(), entry.why())).containsExactly("Avoid joins.", "Slow");
    }

    @ParameterizedTest
    @ValueSource(strings = {"A\n\n**Why:** one\n\nB\n\n**Why:** two", "A\n\n```\nWhy: code\n```"})
    void aLabelThatIsNotTheNotesOwnStaysInTheText(String text) {
        assertThat(entries("x.md", text)).extracting(Entry::content).containsExactly(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "type: user",
                "type: 'User'\ndescription: `a`: b",
                "metadata:\n  type: user",
                "description: a: b\nmetadata:\n  type: user # mine",
                "description: a: b\nmetadata: {type: user}",
                "type: project\nmetadata:\n  type: user"
            })
    void aPersonalNoteIsKnownInEachSpelling(String keys) {
        assertThat(Samples.read(Map.of("x.md", "---\nname: me\n" + keys + "\n---\nText"))
                        .notes())
                .extracting(Note::scope)
                .containsExactly(Scope.LOCAL);
    }

    @Test
    void numberedLessonsAreSplitAtTheirHeadings() {
        List<Entry> lessons = entries("notes.md", Samples.LEARNINGS);

        assertThat(lessons)
                .extracting(Entry::summary)
                .containsExactly("Prices are stored in cents", "The cache needs warming", "图表实例必须在卸载时释放");
        Entry first = lessons.get(0);
        assertThat(first.apply()).isEqualTo("Use `long`\nfor every amount");
        assertThat(first.tags()).containsExactly("money", "cart", "convention");
        assertThat(first.kind()).isEqualTo(Kind.CONVENTION);
        assertThat(first.confidence()).isEqualTo(0.9);
        assertThat(first.created()).isEqualTo("2026-04-15T00:00:00Z");
        assertThat(lessons.get(1).status()).isEqualTo(Status.ARCHIVED);
        assertThat(lessons.get(1).content()).contains("## not a heading");
        assertThat(lessons.get(2).apply()).isEqualTo("Call dispose.");
        assertThat(lessons.get(2).tags()).containsExactly("charts", "best-practice");
    }

    @Test
    void aHeadingPastedWithNoBreakSpacesStillStartsALesson() {
        assertThat(entries("LEARNINGS.md", "## One\nA\n##\u00A0Two\u00A0more\nB"))
                .extracting(Entry::summary)
                .containsExactly("One", "Two more");
    }

    @Test
    void freeLessonsAreFoundAtAnyLevel() {
        String text = """
                # What we know
                ## Format
                Title, then text.
                ## Docker
                ### Volumes
                Named ones outlive the container.
                ## The login test fails on Mondays
                ### Problem
                It reads the clock.
                ### Root cause
                The week starts then.
                ## 2026-02-03
                ### Gotchas
                - Mail needs a template
                - Cron runs in UTC
                ## Release
                1. Tag
                2. Push
                """;

        List<Entry> lessons = entries("LEARNINGS.md", text);

        assertThat(lessons)
                .extracting(Summaries::headline)
                .containsExactly(
                        "Docker: Volumes",
                        "The login test fails on Mondays",
                        "Mail needs a template",
                        "Cron runs in UTC",
                        "Release");
        assertThat(lessons.get(1).why()).isEqualTo("The week starts then.");
        assertThat(lessons.get(3).created()).isEqualTo("2026-02-03T00:00:00Z");
    }

    @Test
    void aMemoryPageWithContentKeepsItsProseAndItsPersonalPartApart() {
        String text =
                "# Memory\n## Build\n- Use make\n- `NEWS.md` — add a line for each change\n## User Preferences\nNo emoji";

        List<Note> notes = Samples.read(Map.of("MEMORY.md", text)).notes();

        assertThat(notes).extracting(Note::scope).containsExactly(Scope.PROJECT, Scope.LOCAL);
        assertThat(notes.get(0).entry().content()).contains("add a line");
    }

    @Test
    void aMemoryBankGivesANoteForEachSection() {
        List<Entry> notes = entries("copy.md", Samples.BANK);

        assertThat(notes).extracting(Entry::summary).containsExactly("Copy: Stack", "Copy: 🚀 Hosting");
        assertThat(notes.get(0).content()).isEqualTo("Updated in spring.\n\nJava and Vue.\n\n### Build\nMaven.");
    }

    @Test
    void aBasicMemoryNoteKeepsItsTagsDateAndKeys() {
        Entry entry = entries("x.md", Samples.BASIC).get(0);

        assertThat(entry.summary()).isEqualTo("Refund rules");
        assertThat(entry.tags()).containsExactly("payments", "support");
        assertThat(entry.created()).isEqualTo("2024-10-16T00:00:00Z");
        assertThat(entry.extras()).containsEntry("x-owner", "billing");
        assertThat(entry.content()).endsWith("- depends-on: [[Receipts]]");
    }

    @Test
    void aGraphGivesANoteForEachEntityDespiteABrokenLine() {
        Harvest harvest = Samples.read(Map.of("graph.txt", Samples.GRAPH + "{\"type\":\"ent"));

        assertThat(harvest.notes())
                .extracting(note -> note.entry().content())
                .containsExactly(
                        "Cart (Module)\n\n- Type: Module\n- Holds the items\n\nRelations:\n- Cart reads Stock",
                        "Stock\n\n- Counted nightly");
        assertThat(harvest.notes().get(0).entry().summary()).isEqualTo("Cart: Holds the items");
        assertThat(harvest.skips()).containsExactly(new Skip("graph.txt:4", "the line is not valid JSON"));
        assertThat(entries(
                        "m.json", "{\"entities\": [{\"name\": \"A\", \"observations\": [\"b\"]}], \"relations\": []}"))
                .extracting(Entry::content)
                .containsExactly("A\n\n- b");
    }

    @Test
    void aPointerBecomesItsEntrysSummary() {
        List<Note> notes = Samples.read(Map.of("a.json", Samples.DEEP, "b.md", Samples.POINTER))
                .notes();

        assertThat(notes).hasSize(1);
        assertThat(EntryFields.of(notes.get(0).entry()))
                .containsEntry("summary", "Make webhooks idempotent")
                .containsEntry("tags", List.of("payments", "hooks"))
                .containsEntry("created", "2026-01-01T00:00:00Z");
        assertThat(entries("b.md", Samples.POINTER))
                .extracting(Entry::content)
                .containsExactly("Make webhooks idempotent");
    }

    /** A longer run: {@code -Dfuzz.rounds=200000}. */
    @Test
    void aDamagedFileGivesNotesOrAReasonAndNeverAFailure() {
        List<String> pieces = List.of(
                "\n",
                "\n\n",
                "---\n",
                "\n# ",
                "\n## ",
                "\n### ",
                "```",
                "**",
                "\n- ",
                "\n  ",
                "\t",
                "[",
                "]",
                "{",
                "}",
                "\"",
                ":",
                ": ",
                ",",
                "null",
                "\\u0000",
                "\\ud800",
                "\\r",
                "\n**Why:**",
                "\n===\n",
                "<!--",
                "-->",
                "&a ",
                "*a",
                " #",
                "😀",
                "\u2028",
                "\u0085",
                "1e999",
                "[]",
                "{}",
                "\n[a]: b\n",
                "\n> ",
                "| a |\n",
                "\nsummary: |\n",
                "2026-13-45",
                "9/0",
                EntryPage.MARK + "\n");
        List<String> paths = List.copyOf(Samples.ALL.keySet());
        for (int seed = 0; seed < Integer.getInteger("fuzz.rounds", 500); seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            String path = paths.get(random.nextInt(paths.size()));
            StringBuilder text = new StringBuilder(
                    Samples.ALL.get(random.nextInt(8) == 0 ? paths.get(random.nextInt(paths.size())) : path));
            for (int edits = 1 + random.nextInt(6); edits > 0; edits--) {
                int at = random.nextInt(text.length() + 1);
                int end = Math.min(text.length(), at + random.nextInt(40));
                switch (random.nextInt(4)) {
                    case 0 -> text.delete(at, end);
                    case 1 -> text.insert(random.nextInt(text.length() + 1), text.substring(at, end));
                    default -> text.insert(at, pieces.get(random.nextInt(pieces.size())));
                }
            }
            try {
                Harvest harvest = Samples.read(Map.of(path, text.toString()));
                assertThat(harvest.size()).isPositive();
                for (Note note : harvest.notes()) {
                    assertThat(EntryReader.read(EntryWriter.write(note.entry()), ""))
                            .isInstanceOf(Reading.Readable.class);
                }
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("seed " + seed + ", " + path + ":\n" + text, e);
            }
        }
    }
}
