package dev.repomem.upkeep;

import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryFields;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Pointer;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Status;
import dev.repomem.entry.Summaries;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Projects;
import dev.repomem.store.Card;
import dev.repomem.store.EntryFile;
import dev.repomem.system.OneLine;
import dev.repomem.system.Plural;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the project's lessons that other known projects have learnt too, and that the global scope lacks. */
final class Recurrences {
    private static final int OTHERS_SHOWN = 3;

    private final Agenda agenda;
    private final Memory memory;

    /** An entry's words. A lesson in another project's memory has that project's name. */
    private record Lesson(Card card, String content, String project) {}

    /** Lessons that can be looked up by their content and by their headline. */
    private static final class Shelf {
        private final NearDuplicates<Lesson> contents = new NearDuplicates<>();
        private final NearDuplicates<Lesson> headlines = new NearDuplicates<>();

        void add(Lesson lesson) {
            contents.add(lesson, lesson.content());
            headlines.add(lesson, lesson.card().headline());
        }

        Stream<Lesson> like(Lesson lesson) {
            return Stream.concat(
                    contents.like(lesson.content()).stream(),
                    headlines.like(lesson.card().headline()).stream());
        }
    }

    Recurrences(Agenda agenda) {
        this.agenda = agenda;
        this.memory = agenda.memory;
    }

    void find() throws IOException {
        List<Lesson> own = read(memory, agenda.open(card -> isLesson(card, agenda.library)));
        if (own.isEmpty()) {
            return;
        }
        Shelf elsewhere = elsewhere();
        Shelf global = new Shelf();
        // One that was archived there has been turned down.
        List<Card> globals = agenda.library.cards().stream()
                .filter(card -> card.scope() == Scope.GLOBAL)
                .toList();
        read(memory, globals).forEach(global::add);
        for (Lesson lesson : own) {
            Map<String, Lesson> byProject = new TreeMap<>();
            // A second clone or a fork has the very same entry, which was learnt only once.
            elsewhere
                    .like(lesson)
                    .filter(other -> agenda.isForeign(other.card()))
                    .forEach(other -> byProject.putIfAbsent(other.project(), other));
            if (!byProject.isEmpty() && global.like(lesson).findAny().isEmpty()) {
                agenda.read(lesson.card()).ifPresent(entry -> offer(lesson.card(), entry, byProject.values()));
            }
        }
    }

    private Shelf elsewhere() throws IOException {
        Projects.Answers<List<Lesson>> answers = memory.projects().each(other -> {
            if (other.place().equals(memory.place())) {
                return List.of();
            }
            Library library = other.library();
            return read(
                    other,
                    library.cards().stream()
                            .filter(card -> isLesson(card, library))
                            .toList());
        });
        answers.problems().forEach(agenda::notice);
        Shelf shelf = new Shelf();
        answers.byProject()
                .forEach((project, lessons) -> lessons.forEach(lesson ->
                        shelf.add(new Lesson(lesson.card(), lesson.content(), OneLine.of(project.name(), 200)))));
        return shelf;
    }

    /** The lesson is copied, since moving it would take it away from the team. */
    private void offer(Card card, Entry entry, Collection<Lesson> others) {
        Map<String, Object> fields = EntryFields.of(entry);
        fields.keySet().retainAll(Set.of("summary", "layer", "kind", "tags", "content", "why", "apply", "severity"));
        if (!Summaries.isWhole(entry)) {
            fields.remove("layer");
        }
        fields.put("scope", Scope.GLOBAL.word());
        List<Pointer> pointers = new ArrayList<>(List.of(agenda.library.pointer(card)));
        others.stream()
                .limit(OTHERS_SHOWN)
                .forEach(other -> pointers.add(new Pointer(
                        other.card().id(),
                        other.card().whole(),
                        other.card().headline(),
                        other.card().tags(),
                        List.of("in " + other.project()))));
        agenda.claim(card);
        agenda.add(
                Concern.RECURRING,
                pointers,
                card.version(),
                "This project and " + Plural.of(others.size(), "other") + " have learnt the same lesson.",
                "",
                new Agenda.Advice(
                        "Copy it to the global scope",
                        new Remedy.Write(fields),
                        "Leave out what holds only in this project."));
    }

    private static boolean isLesson(Card card, Library library) {
        return card.kind() == Kind.LESSON
                && card.scope() != Scope.GLOBAL
                && library.status(card) == Status.ACTIVE
                && !card.credential();
    }

    private static List<Lesson> read(Memory memory, List<Card> cards) throws IOException {
        List<Lesson> lessons = new ArrayList<>();
        for (Card card : cards) {
            memory.storeOf(card)
                    .read(card)
                    .filter(EntryFile::isReadable)
                    .ifPresent(file -> lessons.add(new Lesson(card, file.entry().content(), "")));
        }
        return lessons;
    }
}
