package dev.repomem.benchmark;

import dev.repomem.anchor.Anchors;
import dev.repomem.entry.Anchor;
import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryNames;
import dev.repomem.entry.EntryWriter;
import dev.repomem.entry.Kind;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** A team's repository with its entries committed, month by month. It is kept, and only ever cloned. */
record Origin(Path folder, int size) {
    private static final Duration SPAN = Duration.ofDays(730);
    private static final List<Kind> KINDS =
            List.of(Kind.NOTE, Kind.LESSON, Kind.SOLUTION, Kind.WORKFLOW, Kind.CONVENTION, Kind.DECISION);

    /** Holds generated notes from the last two years. It is made anew each month, so that writes join a used folder. */
    static Origin ofNotes(Workspace workspace, int size) throws IOException {
        String name = "notes-" + Notes.storeName(size) + "-" + YearMonth.now(ZoneOffset.UTC);
        Path kept = workspace.kept(name, folder -> {
            TestRepo repo = start(workspace, folder);
            for (int i = 0; i < Notes.SOURCE_FILES.size(); i++) {
                repo.write(Notes.SOURCE_FILES.get(i), (Notes.at(-1 - i).content() + "\n").repeat(5));
            }
            repo.git("add", ".");
            repo.git("commit", "-m", "Add the code");
            commit(repo, entries(folder, size));
        });
        return new Origin(kept, size);
    }

    /** Holds the given entries; {@code name} must change whenever they do. */
    static Origin of(Workspace workspace, String name, List<Entry> entries) throws IOException {
        return new Origin(workspace.kept(name, folder -> commit(start(workspace, folder), entries)), entries.size());
    }

    /** Returns an id that looks like a real one, and is the same in every run. */
    static String id(Random random) {
        String digits = Long.toString(random.nextLong() >>> 1 | 1L << 62, 36);
        return (char) ('a' + random.nextInt(26)) + digits.substring(digits.length() - 7);
    }

    private static List<Entry> entries(Path folder, int size) throws IOException {
        Map<String, Anchor> code = new HashMap<>();
        for (String file : Notes.SOURCE_FILES) {
            code.put(file, new Anchor(file, Anchors.seen(Files.readAllBytes(folder.resolve(file)))));
        }
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        Random random = new Random(size);
        List<Entry> entries = new ArrayList<>();
        for (Note note : Notes.first(size)) {
            long age = SPAN.toSeconds() * (size - entries.size()) / size;
            entries.add(Entry.builder(id(random), note.content())
                    .summary(note.summary())
                    .kind(KINDS.get(random.nextInt(KINDS.size())))
                    .tags(note.tags())
                    .files(note.files().stream().map(code::get).toList())
                    .created(now.minusSeconds(age))
                    .build());
        }
        return entries;
    }

    private static TestRepo start(Workspace workspace, Path folder) throws IOException {
        TestRepo repo = new TestRepo(workspace.sandbox(), folder);
        repo.git("init");
        return repo;
    }

    private static void commit(TestRepo repo, List<Entry> entries) throws IOException {
        Path folder = repo.root().resolve(".memory/entries");
        for (Entry entry : entries) {
            Path file = folder.resolve(EntryNames.pathOf(entry.id(), entry.summary(), entry.created()));
            Files.createDirectories(file.getParent());
            Files.write(file, EntryWriter.write(entry));
        }
        try (Stream<Path> months = Files.list(folder)) {
            for (Path month : months.sorted().toList()) {
                repo.git("add", month.toString());
                repo.git("commit", "-q", "-m", "Add the entries of " + month.getFileName());
            }
        }
        Workspace.run(repo.environment(), List.of("git", "repack", "-adq"));
    }
}
