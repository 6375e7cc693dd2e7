package dev.repomem.benchmark;

import dev.repomem.benchmark.Benchmark.Section;
import dev.repomem.benchmark.Measurements.Measure;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Takes the times and the memory use. */
final class Speed {
    /** Just past the time after which a server looks at every entry file again. */
    private static final long PAUSE_MILLIS = 2100;

    /** One tool's part in a round. Rounds count from 0, the unmeasured ones included. */
    private record Turn(Tool tool, int size, Step step) {}

    private interface Step {
        Map<Measure, Double> take(int round) throws IOException;
    }

    private interface ServerStep {
        Map<Measure, Double> take(Server server, int round) throws IOException;
    }

    private final Workspace workspace;
    private final Repomem repomem;
    private final Set<Section> sections;
    private final int rounds;
    private final Measurements measurements;
    private final Random order = new Random(1);

    Speed(Workspace workspace, Repomem repomem, Set<Section> sections, int rounds, Measurements measurements) {
        this.workspace = workspace;
        this.repomem = repomem;
        this.sections = sections;
        this.rounds = rounds;
        this.measurements = measurements;
    }

    /** Measures all tools at all these sizes in the same rounds, since the sizes are compared too. */
    void compare(Peers peers, List<Integer> sizes) throws IOException, InterruptedException {
        List<Server> servers = new ArrayList<>();
        List<Mulch> mulches = new ArrayList<>();
        List<Origin> origins = new ArrayList<>();
        for (int size : sizes) {
            Origin origin = Origin.ofNotes(workspace, size);
            origins.add(origin);
            servers.add(repomem.indexed(Tool.HYBRID, origin));
            servers.add(repomem.indexed(Tool.KEYWORDS, origin));
            servers.add(peers.reference(size));
            servers.add(peers.devkit(size));
            mulches.add(peers.mulch(size));
        }
        measure(servers, mulches);
        freshClones(Tool.HYBRID, origins, share(4));
    }

    void measureAlone(int size) throws IOException, InterruptedException {
        Origin origin = Origin.ofNotes(workspace, size);
        measure(List.of(repomem.indexed(Tool.KEYWORDS, origin)), List.of());
        freshClones(Tool.KEYWORDS, List.of(origin), 1);
    }

    private void measure(List<Server> servers, List<Mulch> mulches) throws IOException, InterruptedException {
        workspace.settle();
        if (sections.contains(Section.START) || sections.contains(Section.CLONE)) {
            play("starts", 2, rounds, turns(servers, Speed::start));
        }
        if (sections.contains(Section.HOOK)) {
            play("session hooks", 2, rounds, hookTurns(servers, mulches));
        }
        if (sections.contains(Section.SEARCH) || sections.contains(Section.WRITE)) {
            sessions(servers);
            mulchCommands(mulches);
        }
    }

    private static Map<Measure, Double> start(Server server, int round) throws IOException {
        try (Connection connection = server.start()) {
            double listed = connection.millisFromLaunchToLastReply();
            server.find(connection, wanted(server.size(), round));
            return Map.of(Measure.START, listed, Measure.FIRST_SEARCH, connection.millisFromLaunchToLastReply());
        }
    }

    private List<Turn> hookTurns(List<Server> servers, List<Mulch> mulches) {
        List<Turn> turns = new ArrayList<>();
        for (Server server : servers) {
            if (server.tool() == Tool.HYBRID || server.tool() == Tool.KEYWORDS) {
                turns.add(new Turn(
                        server.tool(), server.size(), round -> timed(Measure.HOOK, repomem.sessionHook(server))));
            }
            if (server.tool() == Tool.KEYWORDS) {
                turns.add(new Turn(
                        Tool.EMPTY_JVM, server.size(), round -> timed(Measure.HOOK, repomem.emptyJvm(server))));
            }
        }
        for (Mulch mulch : mulches) {
            turns.add(new Turn(Tool.MULCH, mulch.size(), round -> timed(Measure.HOOK, mulch.prime())));
        }
        return turns;
    }

    /** Keeps one server of each tool running through all searches and writes, then reads its memory. */
    private void sessions(List<Server> servers) throws IOException, InterruptedException {
        Map<Server, Connection> running = new LinkedHashMap<>();
        try {
            for (Server server : servers) {
                running.put(server, server.start());
            }
            if (sections.contains(Section.SEARCH)) {
                searches(running);
            }
            if (sections.contains(Section.WRITE)) {
                play("writes", 3, 2 * rounds, turns(servers, (server, round) -> {
                    Note note = Notes.at(server.size() + round);
                    double write = server.write(running.get(server), note).millis();
                    double search = server.find(running.get(server), note).millis();
                    return Map.of(Measure.WRITE, write, Measure.SEARCH_AFTER_WRITE, search);
                }));
            }
            playRound(
                    0,
                    true,
                    turns(
                            servers,
                            (server, round) -> Map.of(
                                    Measure.PEAK_MEMORY, running.get(server).peakMegabytes(),
                                    Measure.FINAL_MEMORY, running.get(server).residentMegabytes())));
        } finally {
            for (Connection connection : running.values()) {
                connection.close();
            }
        }
    }

    private void searches(Map<Server, Connection> running) throws IOException, InterruptedException {
        int warmUps = 10;
        int measured = 10 * rounds;
        play("searches", warmUps, measured, searchTurns(Measure.SEARCH, running));
        Workspace.progress("searches after a pause");
        for (int i = 0; i < share(2); i++) {
            Thread.sleep(PAUSE_MILLIS);
            playRound(warmUps + measured + i, true, searchTurns(Measure.SEARCH_AFTER_PAUSE, running));
        }
    }

    private static List<Turn> searchTurns(Measure measure, Map<Server, Connection> running) {
        return turns(
                List.copyOf(running.keySet()),
                (server, round) -> timed(measure, server.find(running.get(server), wanted(server.size(), round))));
    }

    /** Mulch has rounds of its own: its second for each call would turn the servers' searches into ones after a pause. */
    private void mulchCommands(List<Mulch> mulches) throws IOException {
        List<Turn> turns = new ArrayList<>();
        for (Mulch mulch : mulches) {
            int size = mulch.size();
            if (sections.contains(Section.SEARCH)) {
                turns.add(new Turn(Tool.MULCH, size, round -> timed(Measure.SEARCH, mulch.find(wanted(size, round)))));
            }
            if (sections.contains(Section.WRITE)) {
                turns.add(new Turn(Tool.MULCH, size, round -> timed(Measure.WRITE, mulch.write(size + round))));
            }
        }
        if (!turns.isEmpty()) {
            play("mulch's commands", 1, share(2), turns);
        }
    }

    private void freshClones(Tool tool, List<Origin> origins, int count) throws IOException {
        if (sections.contains(Section.CLONE)) {
            List<Turn> turns = origins.stream()
                    .map(origin -> new Turn(tool, origin.size(), round -> freshClone(tool, origin, round)))
                    .toList();
            play("fresh clones", 0, count, turns);
        }
    }

    private Map<Measure, Double> freshClone(Tool tool, Origin origin, int round) throws IOException {
        Server server = repomem.freshClone(tool, origin);
        workspace.settle();
        try (Connection connection = server.start()) {
            server.find(connection, wanted(origin.size(), round));
            return Map.of(
                    Measure.FRESH_CLONE, connection.millisFromLaunchToLastReply(),
                    Measure.FRESH_CLONE_MEMORY, connection.peakMegabytes());
        }
    }

    private void play(String what, int warmUps, int measured, List<Turn> turns) throws IOException {
        Workspace.progress(what + ", " + measured + " rounds");
        for (int round = 0; round < warmUps + measured; round++) {
            playRound(round, round >= warmUps, turns);
        }
    }

    private void playRound(int round, boolean counts, List<Turn> turns) throws IOException {
        List<Turn> shuffled = new ArrayList<>(turns);
        Collections.shuffle(shuffled, order);
        for (Turn turn : shuffled) {
            try {
                Map<Measure, Double> values = turn.step().take(round);
                if (counts) {
                    values.forEach((measure, value) -> measurements.add(measure, turn.tool(), turn.size(), value));
                }
            } catch (UserError e) {
                Workspace.progress(turn.tool().title + " failed at " + turn.size() + " entries, in round " + round);
                throw e;
            }
        }
    }

    private static List<Turn> turns(List<Server> servers, ServerStep step) {
        return servers.stream()
                .map(server -> new Turn(server.tool(), server.size(), round -> step.take(server, round)))
                .toList();
    }

    private static Map<Measure, Double> timed(Measure measure, Answer answer) {
        return Map.of(measure, answer.millis());
    }

    /** Strides through the store by a prime, so that no query repeats before all have been asked. */
    private static Note wanted(int size, int round) {
        return Notes.at((int) (round * 15_485_863L % size));
    }

    private int share(int divisor) {
        return Math.max(1, rounds / divisor);
    }
}
