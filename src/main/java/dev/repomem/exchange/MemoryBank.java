package dev.repomem.exchange;

import dev.repomem.entry.Kind;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a document of Cline's memory bank: a note for each {@code ##} section. */
final class MemoryBank {
    private static final Set<String> NAMES =
            Set.of("projectbrief", "productcontext", "activecontext", "systempatterns", "techcontext");

    private MemoryBank() {}

    static boolean holds(Source source, String title) {
        String name = squeezed(source.stem());
        return source.isIn("memory-bank")
                || source.isIn("memory_bank")
                || source.isIn("cline_docs")
                || NAMES.contains(name)
                || NAMES.stream().anyMatch(squeezed(title).replace("technical", "tech")::startsWith)
                || (name.equals("progress") && Files.exists(source.path().resolveSibling("activeContext.md")));
    }

    /** Text above the first section goes with that section, unless it is long enough to stand alone. */
    static void read(Source source, Format format, Outline outline, boolean personal, Harvest harvest) {
        String topic = Titles.ofName(source.stem()).replace("Projectbrief", "Project brief");
        List<Outline.Section> sections = new ArrayList<>();
        Map<Outline.Section, String> texts = new HashMap<>();
        collect(outline, outline.root(), sections, texts);
        String above = "";
        for (Outline.Section section : sections) {
            String text = texts.getOrDefault(section, "");
            boolean introduces = section.level < 2 && !section.children.isEmpty() && text.length() < 1000;
            if (introduces || text.isEmpty()) {
                above = joined(above, text);
                continue;
            }
            add(
                    new Draft(source, format, section.start + 1),
                    topic,
                    section.title,
                    joined(above, text),
                    personal,
                    harvest);
            above = "";
        }
        if (!above.isEmpty()) {
            add(new Draft(source, format, 0), topic, "", above, personal, harvest);
        }
    }

    private static void collect(
            Outline outline, Outline.Section section, List<Outline.Section> found, Map<Outline.Section, String> texts) {
        found.add(section);
        texts.put(section, outline.text(section.body, section.level < 2 ? section.ownEnd() : section.end));
        if (section.level < 2) {
            section.children.forEach(child -> collect(outline, child, found, texts));
        }
    }

    private static void add(Draft draft, String topic, String title, String text, boolean personal, Harvest harvest) {
        draft.text(text);
        draft.summary =
                title.isEmpty() ? topic : squeezed(title).startsWith(squeezed(topic)) ? title : topic + ": " + title;
        draft.kind = Kind.PROJECT;
        draft.personal |= personal;
        draft.tag(topic.replace(' ', '-'));
        draft.addTo(harvest);
    }

    private static String joined(String first, String second) {
        return first.isEmpty() || second.isEmpty() ? first + second : first + "\n\n" + second;
    }

    private static String squeezed(String title) {
        return Titles.words(title).replace(" ", "");
    }
}
