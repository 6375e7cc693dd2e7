package dev.repomem.benchmark;

import dev.repomem.benchmark.Measurements.Summary;
import dev.repomem.search.Embedder;
import dev.repomem.search.PostgresIndexes;
import dev.repomem.search.Progress;
import dev.repomem.search.Results;
import dev.repomem.search.SearchIndex;
import dev.repomem.search.SearchText;
import dev.repomem.search.StandInModels;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Times the search index alone, in this process, on both back ends. A search counts only if it finds its note. */
final class BackEndSpeed {
    private static final int ONE_PROJECT = 10_000;
    private static final int PROJECTS = 100;
    private static final int EACH_PROJECT = 1_000;
    private static final List<Integer> CLIENTS = List.of(1, 4);
    private static final int SEARCHES_IN_A_ROUND = 25;
    private static final int LIMIT = 10;

    private final Workspace workspace;
    private final PostgresIndexes postgres;
    private final Embedder model;
    private final int rounds;
    private final Random random = new Random(1);
    private final Table table = new Table(
            "Search by back end",
            "The index alone, by words and meaning. The entries' vectors are made up; each query is embedded by the real model.",
            List.of(
                    "Back end",
                    "Entries",
                    "Projects",
                    "A search covers",
                    "Clients",
                    "Searches a second",
                    "Median, ms",
                    "p95, ms"));

    private record Project(SearchIndex index, List<Text> corpus, List<String> queries) {}

    /** A search for one note of a project, in that project and perhaps in others. */
    private record Search(Project home, int note, List<Project> covered) {}

    BackEndSpeed(Workspace workspace, PostgresIndexes postgres, Embedder model, int rounds) {
        this.workspace = workspace;
        this.postgres = postgres;
        this.model = StandInModels.withMadeUpPassages(model);
        this.rounds = rounds;
    }

    String measure() throws IOException, InterruptedException {
        Path folder = workspace.scratch("lucene");
        measure(
                "Lucene",
                List.of(new SearchIndex(folder.resolve("index"), model, folder.resolve("vectors"))),
                ONE_PROJECT);
        measure("PostgreSQL", List.of(postgres.open("large", Optional.of(model))), ONE_PROJECT);
        measure(
                "PostgreSQL",
                IntStream.range(0, PROJECTS)
                        .mapToObj(i -> postgres.open("project-" + i, Optional.of(model)))
                        .toList(),
                EACH_PROJECT);
        return table.markdown();
    }

    private void measure(String backEnd, List<SearchIndex> indexes, int size) throws IOException, InterruptedException {
        try {
            List<Project> projects = load(backEnd, indexes, size);
            workspace.settle();
            time(searches(projects, rounds * SEARCHES_IN_A_ROUND, List::of), 1);
            for (int clients : CLIENTS) {
                addRow(backEnd, projects, searches(projects, rounds * SEARCHES_IN_A_ROUND, List::of), clients);
            }
            if (projects.size() > 1) {
                addRow(backEnd, projects, searches(projects, rounds, home -> projects), 1);
            }
        } finally {
            indexes.forEach(SearchIndex::close);
        }
    }

    private static List<Project> load(String backEnd, List<SearchIndex> indexes, int size) throws IOException {
        Workspace.progress("loading " + indexes.size() * size + " entries into " + backEnd);
        long start = System.nanoTime();
        List<Project> projects = new ArrayList<>();
        for (SearchIndex index : indexes) {
            List<Text> corpus = new ArrayList<>();
            List<String> queries = new ArrayList<>();
            for (int i = projects.size() * size; corpus.size() < size; i++) {
                Note note = Notes.at(i);
                corpus.add(new Text("n" + i, new SearchText(note.summary(), note.tags(), note.content())));
                queries.add(note.query());
            }
            index.update(corpus, Progress.NONE);
            index.search(corpus, queries.get(0), text -> true, LIMIT);
            projects.add(new Project(index, corpus, queries));
        }
        Workspace.progress("loaded %d entries into %s in %.0f s"
                .formatted(indexes.size() * size, backEnd, millisSince(start) / 1000));
        return projects;
    }

    private List<Search> searches(List<Project> projects, int count, Function<Project, List<Project>> covered) {
        return random.ints(count, 0, projects.size())
                .mapToObj(projects::get)
                .map(home -> new Search(home, random.nextInt(home.corpus().size()), covered.apply(home)))
                .toList();
    }

    private void addRow(String backEnd, List<Project> projects, List<Search> searches, int clients)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        Summary times = Summary.of(time(searches, clients));
        table.add(List.of(
                backEnd,
                String.format(
                        Locale.ROOT,
                        "%,d",
                        projects.size() * projects.get(0).corpus().size()),
                String.valueOf(projects.size()),
                searches.get(0).covered().size() == 1 ? "one project" : "all projects",
                String.valueOf(clients),
                decimal(1000 * searches.size() / millisSince(start)),
                decimal(times.median()),
                decimal(times.p95())));
    }

    /** Returns the milliseconds that each search took, with so many running at once. */
    private static List<Double> time(List<Search> searches, int clients) throws IOException, InterruptedException {
        ExecutorService threads = Executors.newFixedThreadPool(clients);
        try {
            List<Double> times = new ArrayList<>();
            for (Future<Double> time : searches.stream()
                    .map(search -> threads.submit(() -> time(search)))
                    .toList()) {
                times.add(time.get());
            }
            return times;
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        } finally {
            threads.shutdownNow();
        }
    }

    private static double time(Search search) throws IOException {
        String query = search.home().queries().get(search.note());
        Text wanted = search.home().corpus().get(search.note());
        long start = System.nanoTime();
        boolean found = false;
        for (Project project : search.covered()) {
            Results<Text> results = project.index().search(project.corpus(), query, text -> true, LIMIT);
            if (!List.of(Results.WEAK).containsAll(results.remarks())) {
                throw new IOException("A search did not go by meaning: " + results.remarks());
            }
            found |= results.hits().stream().anyMatch(hit -> hit.item().equals(wanted));
        }
        if (!found) {
            throw new IOException("A search did not find its note: " + query);
        }
        return millisSince(start);
    }

    private static double millisSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e6;
    }

    private static String decimal(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }
}
