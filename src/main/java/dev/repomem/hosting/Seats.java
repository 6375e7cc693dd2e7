package dev.repomem.hosting;

import dev.repomem.database.Database;
import dev.repomem.git.Person;
import dev.repomem.git.WorkTree;
import dev.repomem.memory.Guest;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Models;
import dev.repomem.memory.Projects;
import dev.repomem.memory.SharedProject;
import dev.repomem.search.PostgresIndexes;
import dev.repomem.system.Digest;
import dev.repomem.system.Environment;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * Keeps memories open between calls: one shared part for each project that has been asked for, and on it a small one for
 * each recent caller. Thread-safe.
 */
final class Seats implements Closeable {
    /** One that is dropped costs its caller only a fresh look at their journal. */
    private static final int MOST_KEPT = 1_000;

    private final Environment environment;
    private final Clock clock;
    private final Models models;
    private final Optional<Database> database;
    private final Optional<PostgresIndexes> indexes;
    private final Function<Caller, Projects> projectsOf;
    private final Map<String, SharedProject> shared = new HashMap<>();
    private final Map<Key, Seat> byLastUse = new LinkedHashMap<>(16, 0.75f, true);

    private record Key(Caller caller, String project) {}

    Seats(
            Environment environment,
            Clock clock,
            Models models,
            Optional<Database> database,
            Function<Caller, Projects> projectsOf) {
        this.environment = environment;
        this.clock = clock;
        this.models = models;
        this.database = database;
        this.indexes = database.map(pool -> new PostgresIndexes(pool, clock));
        this.projectsOf = projectsOf;
    }

    /** Lends out a caller's memory of a project until the result is closed. Several calls may hold it at once. */
    synchronized Seat take(Caller caller, ServedProject project, WorkTree tree) throws IOException {
        Key key = new Key(caller, project.name());
        Seat seat = byLastUse.get(key);
        if (seat == null) {
            makeRoom();
            seat = open(
                    key,
                    shared.computeIfAbsent(
                            key.project(),
                            name -> new SharedProject(tree, project.environment(), clock, models, indexerOf(name))));
            byLastUse.put(key, seat);
        }
        seat.holders.incrementAndGet();
        return seat;
    }

    @Override
    public synchronized void close() throws IOException {
        for (Seat seat : byLastUse.values()) {
            seat.memory.close();
        }
        byLastUse.clear();
        for (SharedProject project : shared.values()) {
            project.close();
        }
        shared.clear();
    }

    /** Without a database the folder is the journal itself, so it lies outside the clone, which may be deleted. */
    private Seat open(Key key, SharedProject project) {
        Caller caller = key.caller();
        Path folder = database.isPresent()
                ? project.cache().resolve("journals").resolve(caller.id())
                : environment
                        .repomemHome()
                        .resolve("server/journals")
                        .resolve(caller.id())
                        .resolve(folderName(key.project()));
        Memory memory = project.open(new Guest(
                new Person(caller.name(), caller.email()),
                folder,
                caller.may(Caller.Right.CREDENTIALS),
                projectsOf.apply(caller)));
        return new Seat(
                memory, database.map(pool -> new JournalMirror(pool, caller.id(), key.project(), memory.localStore())));
    }

    private Optional<SharedProject.Indexer> indexerOf(String project) {
        return indexes.map(all -> model -> all.open(project, model));
    }

    private void makeRoom() throws IOException {
        for (Iterator<Seat> oldest = byLastUse.values().iterator();
                byLastUse.size() >= MOST_KEPT && oldest.hasNext(); ) {
            Seat seat = oldest.next();
            if (seat.holders.get() == 0) {
                oldest.remove();
                seat.memory.close();
            }
        }
    }

    /** The digest keeps apart the names that differ only in case, or in what a folder's name cannot hold. */
    private static String folderName(String project) {
        return project.replaceAll("[^A-Za-z0-9_-]", "_") + "-" + Digest.of(project);
    }

    /** One caller's memory of one project. */
    static final class Seat implements AutoCloseable {
        private final Memory memory;
        private final Optional<JournalMirror> mirror;
        private final AtomicInteger holders = new AtomicInteger();

        private Seat(Memory memory, Optional<JournalMirror> mirror) {
            this.memory = memory;
            this.mirror = mirror;
        }

        <T> T read(Projects.Visit<T> call) throws IOException {
            if (mirror.isPresent()) {
                mirror.get().catchUp();
            }
            return call.read(memory);
        }

        /** Runs a call that may change the journal. */
        <T> T change(Projects.Visit<T> call) throws IOException {
            return mirror.isPresent() ? mirror.get().change(call, memory) : call.read(memory);
        }

        @Override
        public void close() {
            holders.decrementAndGet();
        }
    }
}
