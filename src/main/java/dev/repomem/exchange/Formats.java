package dev.repomem.exchange;

import dev.repomem.entry.Limits;
import dev.repomem.store.Layout;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.Plural;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells what each file is, and has its reader turn it into notes. */
final class Formats {
    private static final Set<String> MARKDOWN = Set.of("md", "markdown", "mdx", "mdc", "mdown");
    private static final Pattern JSON = Pattern.compile("\\s*+(?:\\{\\s*+[\"}]|\\[\\s*+[{\\]])");

    /** A page that is longer could not be one entry. */
    private static final int LONGEST_PAGE = Limits.FILE_BYTES * 3 / 4;

    private final Harvest harvest;
    private final AgentMemory agentMemory = new AgentMemory();

    Formats(Harvest harvest) {
        this.harvest = harvest;
    }

    /** Reads a file, and returns the links of an index, each with its line. */
    Map<String, Integer> read(Source source) {
        if (source.text().isBlank()) {
            harvest.skip(source, 0, "the file is empty");
        } else if (JSON.matcher(source.text()).lookingAt() || source.ending().matches("json|jsonl|ndjson")) {
            readJson(source);
        } else if (Layout.isEntryName(source.name()) && (source.named() || source.isIn("entries"))) {
            Records.readFile(source, harvest);
        } else {
            return readMarkdown(source);
        }
        return Map.of();
    }

    /** Ends the reading, for formats in which one file bears on another. */
    void finish() {
        agentMemory.finish(harvest);
    }

    private void readJson(Source source) {
        int before = harvest.size();
        Graph graph = new Graph(source, harvest);
        List<JsonRecords.Item> items = JsonRecords.in(source, harvest);
        List<Integer> unknown = new ArrayList<>();
        boolean pending = false;
        for (JsonRecords.Item item : items) {
            Map<?, ?> fields = item.fields();
            int line = items.size() > 1 ? item.line() : 0;
            if (Records.isRecord(fields)) {
                Records.read(source, line, fields, harvest);
            } else if (fields.get("content") instanceof String content
                    && fields.containsKey("id")
                    && (fields.containsKey("layer") || fields.containsKey("tags"))) {
                agentMemory.accept(source, line, fields, content);
                pending = true;
            } else if (!graph.accept(line, fields)) {
                unknown.add(line);
            }
        }
        graph.finish();
        if (!unknown.isEmpty() && unknown.size() < items.size()) {
            harvest.skip(
                    source, unknown.get(0), Plural.of(unknown.size(), "record") + " of no known shape, the first here");
        } else if (harvest.size() == before && !pending) {
            harvest.skip(source, 0, "the JSON holds no memories of a known shape");
        }
    }

    private Map<String, Integer> readMarkdown(Source source) {
        FrontMatter page = FrontMatter.of(source.text());
        if (!isMarkdown(source, page)) {
            harvest.skip(source, 0, "the file is neither Markdown nor JSON");
        } else if (EntryPage.isOurs(source.text())) {
            EntryPage.read(source, page, harvest);
        } else if (AgentMemory.isRecord(page.fields())) {
            agentMemory.accept(source, 0, page.fields(), page.body());
        } else {
            int before = harvest.size();
            Map<String, Integer> links = readNotes(source, page);
            if (harvest.size() == before) {
                harvest.skip(
                        source,
                        0,
                        links.isEmpty() ? "it has no text beyond headings" : "it is only an index of other notes");
            }
            return links;
        }
        return Map.of();
    }

    private Map<String, Integer> readNotes(Source source, FrontMatter page) {
        Map<String, Object> keys = Pages.keysOf(page);
        boolean personal = Pages.isPersonal(keys);
        Outline outline = new Outline(page.body());
        IndexPage index = IndexPage.of(outline, DurableFiles.folderOf(source.path()));
        Optional<Format> single = singleNote(source, keys);
        boolean fits = page.body().length() <= LONGEST_PAGE;
        if ((source.stem().equalsIgnoreCase("memory")
                        && (single.isEmpty() || !index.links().isEmpty()))
                || (single.isEmpty() && index.holdsOnlyLinks())) {
            new Lessons(source, Format.CLAUDE, new Outline(index.rest()), personal, harvest).read();
            return index.links();
        }
        if (single.isPresent() && fits) {
            Pages.read(source, single.get(), page, harvest);
        } else if (MemoryBank.holds(source, outline.top().title)) {
            MemoryBank.read(source, Format.CLINE, outline, personal, harvest);
        } else if (Lessons.areIn(source, outline)) {
            new Lessons(source, Format.LEARNINGS, outline, personal, harvest).read();
        } else if (fits) {
            Pages.read(source, Format.MARKDOWN, page, harvest);
        } else {
            MemoryBank.read(source, Format.MARKDOWN, outline, personal, harvest);
        }
        return Map.of();
    }

    /** Returns the format of a tool that keeps one note in each file, whatever its name and headings. */
    private static Optional<Format> singleNote(Source source, Map<String, Object> keys) {
        if (keys.containsKey("permalink")) {
            return Optional.of(Format.BASIC_MEMORY);
        }
        if (keys.containsKey("type") && (keys.containsKey("name") || keys.containsKey("description"))) {
            return Optional.of(Format.CLAUDE);
        }
        if (keys.containsKey("type") && keys.containsKey("title")) {
            return Optional.of(Format.BASIC_MEMORY);
        }
        return source.isIn(".serena") ? Optional.of(Format.SERENA) : Optional.empty();
    }

    private static boolean isMarkdown(Source source, FrontMatter page) {
        return MARKDOWN.contains(source.ending())
                || (!page.body().isBlank()
                        && !Values.text(page.fields(), "description", "title", "layer")
                                .isEmpty()
                        && !Layout.isEntryName(source.name()))
                || (source.named()
                        && (source.ending().matches("txt|")
                                || source.text().contains("\n\n## ")
                                || source.text().contains("\n\n### ")));
    }
}
