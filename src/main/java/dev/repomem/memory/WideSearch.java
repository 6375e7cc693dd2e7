package dev.repomem.memory;

import dev.repomem.entry.Scope;
import dev.repomem.search.Results;
import dev.repomem.store.Card;
import dev.repomem.store.Problem;
import dev.repomem.system.OneLine;
import dev.repomem.system.Plural;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Searches every project that the caller may open, and the global scope once. Each project answers from its own index,
 * so no project's text is copied into another's cache.
 */
public final class WideSearch {
    /** What {@code project} is for such a search. */
    public static final String EVERY_PROJECT = "*";

    private static final int FILES_NAMED = 2;

    private final Memory here;
    private final Arguments arguments;
    private final List<RuntimeException> refusals = new ArrayList<>();

    /** An entry with its credentials masked, and the name of its project unless it is global. */
    public record Hit(Optional<String> project, Opened entry, String excerpt, double score) {}

    /** The hits, best first, with sentences on what was left out and how far to trust them. */
    public record Answer(List<Hit> hits, int projects, List<String> remarks) {}

    private record Scored(Opened entry, Found.Match match) {}

    private record Part(List<Scored> entries, List<String> remarks) {}

    private WideSearch(Memory here, Arguments arguments) {
        this.here = here;
        this.arguments = arguments;
    }

    public static Answer of(Memory here, Arguments arguments) throws IOException {
        return new WideSearch(here, arguments).run();
    }

    private Answer run() throws IOException {
        int limit = Finder.limit(arguments);
        Optional<Scope> scope = arguments.keyword("scope", Scope.class);
        boolean hasGlobal = here.audience() == Audience.LOCAL;
        // Where there is no global scope, this refuses a search of it.
        scope.filter(Scope.GLOBAL::equals).ifPresent(here.reach()::of);
        Map<Optional<String>, Part> parts = new LinkedHashMap<>();
        List<String> problems = new ArrayList<>();
        if (scope.filter(Scope.GLOBAL::equals).isEmpty()) {
            Projects.Answers<Part> answers =
                    here.projects().each(memory -> ask(memory, card -> card.scope() != Scope.GLOBAL));
            answers.byProject().forEach((project, part) -> parts.put(Optional.of(project.name()), part));
            problems.addAll(answers.problems());
        }
        int projects = parts.size();
        // A global entry's files are those of no project in particular.
        if (hasGlobal
                && scope.orElse(Scope.GLOBAL) == Scope.GLOBAL
                && arguments.word("file").isEmpty()) {
            try {
                parts.put(Optional.empty(), ask(here, card -> card.scope() == Scope.GLOBAL));
            } catch (IOException | UserError e) {
                problems.add("Left out the global scope: " + Failure.of(e).problem());
            }
        }
        // What nobody accepts, such as an unknown kind, is the call's fault.
        if (parts.isEmpty() && !refusals.isEmpty()) {
            throw refusals.get(0);
        }
        List<Hit> hits = merged(parts);
        List<String> remarks = remarks(parts);
        if (hits.size() > limit) {
            remarks.add(Finder.leftOut(limit));
        }
        remarks.addAll(problems);
        return new Answer(hits.subList(0, Math.min(limit, hits.size())), projects, remarks);
    }

    private Part ask(Memory memory, Predicate<Card> wanted) throws IOException {
        Found found;
        try {
            found = memory.rank(arguments, wanted);
        } catch (UserError e) {
            refusals.add(e);
            throw e;
        }
        List<Scored> entries = new ArrayList<>();
        for (Found.Match match : found.matches()) {
            memory.read(match.card(), found.library()).ifPresent(entry -> entries.add(new Scored(entry, match)));
        }
        List<String> remarks = new ArrayList<>(found.remarks());
        List<Problem> unreadable = found.library().problems();
        unreadable.stream().limit(FILES_NAMED).forEach(file -> remarks.add("Cannot read " + file.describe()));
        if (unreadable.size() > FILES_NAMED) {
            remarks.add(Plural.of(unreadable.size() - FILES_NAMED, "more file") + " cannot be read.");
        }
        return new Part(entries, remarks);
    }

    /** Clones of one repository hold the same entries, which are named once, by the first project that has them. */
    private static List<Hit> merged(Map<Optional<String>, Part> parts) {
        List<Hit> hits = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        parts.forEach((project, part) -> {
            for (Scored scored : part.entries()) {
                Card card = scored.entry().card();
                if (seen.add(card.id() + " " + card.version())) {
                    hits.add(new Hit(
                            project,
                            scored.entry(),
                            scored.match().excerpt(),
                            scored.match().score()));
                }
            }
        });
        hits.sort(Comparator.comparingDouble(Hit::score).reversed());
        return hits;
    }

    /** Says once what all say, and names the project otherwise. The hits are weak only if all are. */
    private static List<String> remarks(Map<Optional<String>, Part> parts) {
        Set<String> remarks = new LinkedHashSet<>();
        List<Part> withHits = parts.values().stream()
                .filter(part -> !part.entries().isEmpty())
                .toList();
        if (!withHits.isEmpty()
                && withHits.stream().allMatch(part -> part.remarks().contains(Results.WEAK))) {
            remarks.add(Results.WEAK);
        }
        parts.forEach((project, part) -> {
            for (String remark : part.remarks()) {
                boolean fromAll = parts.values().stream()
                        .allMatch(other -> other.remarks().contains(remark));
                if (!remark.equals(Results.WEAK) && (project.isPresent() || !saidByAProject(remark, parts))) {
                    remarks.add(fromAll || project.isEmpty() ? remark : OneLine.of(project.get(), 200) + ": " + remark);
                }
            }
        });
        return new ArrayList<>(remarks);
    }

    private static boolean saidByAProject(String remark, Map<Optional<String>, Part> parts) {
        return parts.entrySet().stream()
                .anyMatch(part ->
                        part.getKey().isPresent() && part.getValue().remarks().contains(remark));
    }
}
