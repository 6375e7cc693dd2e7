package dev.repomem.entry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.yaml.Document;
import dev.repomem.yaml.YamlException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

class EntryRoundTripTest {
    private static final String FOOTER = "# the end\n";
    private static final List<String> LAYOUTS =
            List.of("""
            ---
            # about it
            Tags: [a,   # first
                   b]   # second
            Kind:    note   # aligned

            content: |   # header
                one
                \s
                two

              # indented
            why: >-
              folded
              text
            files:
            - a.txt  # bare
            # between
            -   path: b.txt  # keyed
                seen: v1:00
            on_commands: rm -rf a,b
            pinned: true  # for now
            pinned: true
            source:
            session: {task: t, errors: [x, y]}
            """, """
              summary: 'quoted' #1
              content: plain
                over two lines
              supersedes:
                - aaaa
                - bbbb   # old
              x-own:
                k: [1, {a: b}]
            """, """
            {
              "content": "json",  # a note
              "tags": [
                "a",
                "b"
              ],
              "files": [{"path": "a", "seen": "b"}],
              "why": null
            }
            """, "{content: flow, tags: [a, b,], why: , pinned: yes}\n");

    @Test
    void anyTextInAnyFieldComesBackExactly() {
        for (long seed = RandomEntries.SEED; seed < RandomEntries.SEED + 2000; seed++) {
            Entry entry = new RandomEntries(seed).entry();
            byte[] file = EntryWriter.write(entry);

            assertThat(EntryReader.read(file, "a.yaml"))
                    .as("seed %d:%n%s", seed, new String(file, UTF_8))
                    .isEqualTo(new Reading.Readable(entry));
        }
    }

    @Test
    void aParserThatGuessesTypesReadsTheSameValues() {
        for (long seed = RandomEntries.SEED; seed < RandomEntries.SEED + 1000; seed++) {
            Entry entry =
                    new RandomEntries(seed).entry().toBuilder().created(null).build();
            String file = new String(EntryWriter.write(entry), UTF_8);

            assertThat(new Yaml().<Object>load(file))
                    .as("seed %d:%n%s", seed, file)
                    .isEqualTo(EntryFields.of(entry));
        }
    }

    @Test
    void anyChangeToAnyLayoutIsMadeInPlaceAndKeepsTheComments() throws YamlException {
        for (long seed = RandomEntries.SEED; seed < RandomEntries.SEED + 500; seed++) {
            RandomEntries entries = new RandomEntries(seed);
            int layout = Math.floorMod(seed, LAYOUTS.size() + 1);
            String file = (layout < LAYOUTS.size()
                            ? LAYOUTS.get(layout)
                            : new String(EntryWriter.write(entries.entry()), UTF_8))
                    + FOOTER;
            List<String> comments = Document.parse(file).comments();
            Entry entry = ((Reading.Readable) EntryReader.read(file.getBytes(UTF_8), "a.yaml")).entry();
            for (int round = 0; round < 6; round++) {
                entry = entries.change(entries.change(entries.change(entry)));
                byte[] bytes = EntryWriter.rewrite(file.getBytes(UTF_8), "a.yaml", entry);
                String story = "seed " + seed + ":\n" + file + "became\n" + new String(bytes, UTF_8);
                file = new String(bytes, UTF_8);

                assertThat(EntryReader.read(bytes, "renamed.yaml"))
                        .as("%s", story)
                        .isEqualTo(new Reading.Readable(entry));
                assertThat(Document.parse(file).comments())
                        .as("%s", story)
                        .containsExactlyInAnyOrderElementsOf(comments);
                // Writing anew would move the comments to the top.
                assertThat(file).as("%s", story).endsWith(FOOTER);
            }
        }
    }

    @Test
    void aDamagedFileIsEitherNamedOrCanBeRewritten() throws IOException {
        List<String> samples = new ArrayList<>(LAYOUTS);
        samples.add(new String(FormatOneTest.bytesOf(FormatOneTest.GUARDRAIL), UTF_8));
        samples.add(new String(FormatOneTest.bytesOf(FormatOneTest.SESSION), UTF_8));
        samples.add("content: |\n<<<<<<< HEAD\n  a\n||||||| base\n  b\n=======\n  c\n>>>>>>> topic\n");
        for (long seed = RandomEntries.SEED; seed < RandomEntries.SEED + 6000; seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            RandomEntries entries = new RandomEntries(seed);
            StringBuilder text = new StringBuilder(samples.get(random.nextInt(samples.size())));
            int at = random.nextInt(text.length());
            byte[] bytes = text.replace(at, at + random.nextInt(4), entries.text())
                    .toString()
                    .getBytes(UTF_8);
            if (random.nextInt(4) == 0) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
            try {
                Reading reading = EntryReader.read(bytes, "a.yaml");
                if (reading instanceof Reading.Unreadable unreadable) {
                    assertThat(unreadable.line()).isBetween(1, text.toString().split("[\r\n]", -1).length + 1);
                    assertThat(unreadable.cause()).isNotBlank().doesNotContain("\n", "staging", "Exception");
                } else {
                    Entry old = reading instanceof Reading.Disputed sides
                            ? sides.theirs()
                            : ((Reading.Readable) reading).entry();
                    Entry changed = entries.change(entries.change(old));
                    assertThat(EntryReader.read(EntryWriter.rewrite(bytes, "a.yaml", changed), "a.yaml"))
                            .isEqualTo(new Reading.Readable(changed));
                }
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("seed " + seed + ":\n" + new String(bytes, UTF_8), e);
            }
        }
    }
}
