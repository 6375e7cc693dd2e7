package dev.repomem.benchmark;

import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The peer that is a command for each call, in a repository that holds {@code size} notes. */
record Mulch(List<String> program, TestRepo repo, int size) {
    /** The most records that mulch takes in one domain. */
    private static final int DOMAIN_SIZE = 200;

    private static final byte[] NO_INPUT = {};

    static Mulch filled(Workspace workspace, List<String> program, int size) throws IOException {
        Workspace.Maker maker = folder -> new Mulch(program, new TestRepo(workspace.sandbox(), folder), size).fill();
        TestRepo copy = new TestRepo(
                workspace.sandbox(), workspace.copyOf(workspace.kept("mulch-" + Notes.storeName(size), maker)));
        copy.git("status");
        return new Mulch(program, copy, size);
    }

    Answer prime() throws IOException {
        return run(NO_INPUT, "prime").saying("area-0");
    }

    Answer find(Note note) throws IOException {
        return run(NO_INPUT, "search", note.query()).saying(note.summary());
    }

    /** Saves the note of that number, which must lie past the store's size. Mulch does not commit. */
    Answer write(int index) throws IOException {
        Note note = Notes.at(index);
        String domain = "new-" + (index - size) / DOMAIN_SIZE;
        if ((index - size) % DOMAIN_SIZE == 0) {
            run(NO_INPUT, "add", domain);
        }
        return record(domain, List.of(note));
    }

    private void fill() throws IOException {
        repo.git("init");
        run(NO_INPUT, "init");
        List<Note> notes = Notes.first(size);
        for (int from = 0; from < size; from += DOMAIN_SIZE) {
            String domain = "area-" + from / DOMAIN_SIZE;
            run(NO_INPUT, "add", domain);
            record(domain, notes.subList(from, Math.min(from + DOMAIN_SIZE, size)));
        }
        repo.git("add", ".");
        repo.git("commit", "-m", "Add the notes");
    }

    private Answer record(String domain, List<Note> notes) throws IOException {
        List<Map<String, Object>> records = notes.stream()
                .map(note -> Map.of(
                        "type", "guide",
                        "classification", "foundational",
                        "name", note.summary(),
                        "description", note.content(),
                        "tags", note.tags()))
                .toList();
        return run(Connection.JSON.writeValueAsBytes(records), "record", domain, "--stdin")
                .saying("Created " + notes.size() + " record");
    }

    private Answer run(byte[] input, String... arguments) throws IOException {
        return Answer.of(
                repo.environment(),
                Stream.concat(program.stream(), Stream.of(arguments)).toList(),
                input);
    }
}
