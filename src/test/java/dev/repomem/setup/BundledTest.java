package dev.repomem.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryReader;
import dev.repomem.entry.EntryWriter;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Layer;
import dev.repomem.entry.Reading;
import dev.repomem.yaml.Yaml;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;

class BundledTest {
    @Test
    void eachExampleEntryIsValidAndNamedAsRepomemWouldNameIt() throws IOException {
        for (Map.Entry<String, String> file : Bundled.texts("example").entrySet()) {
            Entry entry = read(file);

            assertThat(entry.id()).matches("[a-z][a-z0-9]{7}");
            assertThat(file.getKey())
                    .matches("entries/" + entry.created().toString().substring(0, 7) + "/[a-z0-9-]+-" + entry.id()
                            + "\\.yaml");
            assertThat(entry.extras()).isEmpty();
            assertThat(entry.tags()).isNotEmpty();
            assertThat(keys(file.getValue())).isEqualTo(keys(new String(EntryWriter.write(entry), UTF_8)));
            if (entry.layer() == Layer.LITE) {
                assertThat(entry.content()).hasSizeLessThanOrEqualTo(300);
            } else {
                assertThat(entry.summary()).hasSizeBetween(1, 200);
            }
        }
    }

    @Test
    void theExampleShowsBothLayersAndEveryKindThatTheIndexLists() throws IOException {
        List<Entry> entries = new ArrayList<>();
        Bundled.texts("example").entrySet().forEach(file -> entries.add(read(file)));

        assertThat(entries).map(Entry::id).doesNotHaveDuplicates();
        assertThat(entries).map(Entry::layer).contains(Layer.values());
        assertThat(entries)
                .map(Entry::kind)
                .hasSameElementsAs(EnumSet.complementOf(EnumSet.of(Kind.DOCUMENT, Kind.SESSION, Kind.AUDIT)));
    }

    @Test
    void theSkillHasTheFrontMatterThatHostsRequire() throws Exception {
        String[] parts = Bundled.text("skills/using-project-memory/SKILL.md").split("(?m)^---\n", 3);

        assertThat(parts[0]).isEmpty();
        assertThat(Yaml.read(parts[1].getBytes(UTF_8)).plain())
                .asInstanceOf(InstanceOfAssertFactories.map(String.class, String.class))
                .containsOnlyKeys("name", "description")
                .containsEntry("name", "using-project-memory")
                .hasEntrySatisfying("description", text -> assertThat(text).hasSizeBetween(1, 1024));
        assertThat(parts[2].lines()).hasSizeLessThan(500);
    }

    private static Entry read(Map.Entry<String, String> file) {
        Reading reading = EntryReader.read(
                file.getValue().getBytes(UTF_8),
                Path.of(file.getKey()).getFileName().toString());
        assertThat(reading).as(file.getKey()).isInstanceOf(Reading.Readable.class);
        return ((Reading.Readable) reading).entry();
    }

    private static List<String> keys(String yaml) {
        return yaml.lines()
                .filter(line -> line.matches("\\w+:.*"))
                .map(line -> line.substring(0, line.indexOf(':')))
                .toList();
    }
}
