package dev.repomem.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.entry.Anchor;
import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryReader;
import dev.repomem.entry.RandomEntries;
import dev.repomem.entry.Reading;
import dev.repomem.entry.Status;
import dev.repomem.secrets.Masks;
import dev.repomem.setup.InProcessDriver;
import dev.repomem.system.Subprocess;
import dev.repomem.testing.Agent;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Five clones change a few entries at random, and merge and rebase with real git. After each pull the files must be
 * what {@link Knowledge} predicts. Pass {@code -Dsteps=N} and {@code -Dseed=N} for other runs.
 */
class FiveClonesTest {
    private static final int LINES = 3;
    private static final int FEW_ENTRIES = 3;
    private static final int MANY_ENTRIES = 8;

    private final Random random = new Random(RandomEntries.SEED);
    private final Knowledge published = new Knowledge();
    private final List<Clone> clones = new ArrayList<>();
    private final Map<String, Integer> counts = new TreeMap<>();

    @Test
    void theyConvergeAndConflictOnlyWhereTheyMust(@TempDir Path folder) throws IOException {
        Sandbox sandbox = new Sandbox(folder);
        sandbox.set("GIT_EDITOR", ":");
        TestRepo origin = sandbox.emptyRepo("origin", "--bare");
        TestRepo start = sandbox.repo("start");
        start.git("push", origin.root().toString(), "main");
        try (InProcessDriver driver = new InProcessDriver(sandbox)) {
            for (int i = 0; i < 5; i++) {
                clones.add(new Clone(sandbox.cloneOf(origin, "clone" + i)));
                driver.register(clones.get(i).repo);
            }
            clones.get(0).add();
            clones.get(0).add();
            converge();
            // However short the run, two clones change one line.
            String first = published.living().get(0);
            clones.get(1).edit(first, "line 0");
            clones.get(1).push();
            clones.get(2).edit(first, "line 0");
            clones.get(2).pull();
            for (int step = 0; step < Integer.getInteger("steps", 40); step++) {
                pick(clones).act();
            }
            converge();

            String head = origin.git("rev-parse", "main");
            for (Clone clone : clones) {
                assertThat(clone.repo.git("rev-parse", "HEAD")).isEqualTo(head);
                assertThat(clone.repo.status()).isEmpty();
            }
            assertThat(driver.calls()).isPositive();
            assertThat(counts).containsKeys("add", "edit", "archive", "delete", "merge", "rebase", "conflict of text");
            if (Integer.getInteger("steps") != null) {
                System.out.println("seed " + RandomEntries.SEED + ": " + counts + ", driver=" + driver.calls());
            }
        } finally {
            for (Clone clone : clones) {
                clone.agent.close();
            }
        }
    }

    private void converge() throws IOException {
        for (Clone clone : clones) {
            clone.push();
        }
        for (Clone clone : clones) {
            clone.pull();
        }
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String words(int count) {
        return Stream.generate(() -> "w" + random.nextInt(100_000)).limit(count).collect(Collectors.joining(" "));
    }

    private void count(String what) {
        counts.merge(what, 1, Integer::sum);
    }

    private final class Clone {
        final TestRepo repo;
        final Agent agent;
        final Knowledge knowledge = new Knowledge();

        /** Nobody rebases a merge, or commits that somebody else has. */
        boolean mayRebase = true;

        Clone(TestRepo repo) {
            this.repo = repo;
            this.agent = new Agent(repo);
        }

        void act() throws IOException {
            int living = knowledge.living().size();
            int dice = random.nextInt(100);
            if (dice < 12) {
                push();
            } else if (dice < 20) {
                pull();
            } else if (dice < 28) {
                mergeFrom(pick(clones));
            } else if (living == 0 || dice < (living < FEW_ENTRIES ? 38 : living < MANY_ENTRIES ? 33 : 29)) {
                add();
            } else {
                change(pick(knowledge.living()));
            }
        }

        void add() {
            List<String> lines = Stream.generate(() -> words(5)).limit(LINES).toList();
            String id = agent.write(String.join("\n", lines), "files", List.of("README.md"));
            for (int i = 0; i < LINES; i++) {
                knowledge.set(id, "line " + i, lines.get(i));
            }
            count("add");
        }

        void change(String id) throws IOException {
            Map<String, String> values = knowledge.values(id);
            int dice = random.nextInt(100);
            if (dice < 6) {
                agent.call("delete", "id", id);
                knowledge.set(id, Knowledge.DELETED, "yes");
                count("delete");
            } else if (dice < 14 && !values.containsKey("status")) {
                agent.update(id, "status", "archived");
                knowledge.set(id, "status", "archived");
                count("archive");
            } else if (dice < 26) {
                confirm(id);
            } else if (dice < 50) {
                List<String> tags = slotsOf(id, "tag ");
                boolean drop = tags.size() > 1 && random.nextBoolean();
                String tag = drop ? pick(tags) : words(1);
                knowledge.set(id, "tag " + tag, drop ? "" : tag);
                agent.update(id, "tags", slotsOf(id, "tag "));
                count("tag");
            } else {
                edit(id, dice < 62 ? "why" : "line " + random.nextInt(LINES));
            }
        }

        void edit(String id, String slot) {
            knowledge.set(id, slot, words(5));
            String why = knowledge.values(id).getOrDefault("why", "");
            agent.update(id, "content", String.join("\n", slotsOf(id, "line ")), "why", why);
            count("edit");
        }

        /** Confirms against code that only this clone has, so that no two sketches are alike. */
        void confirm(String id) throws IOException {
            String code = repo.read("README.md");
            repo.write("README.md", words(30));
            agent.update(id, "confirm", true);
            repo.write("README.md", code);
            knowledge.set(id, "confirmed", "");
            count("confirm");
        }

        List<String> slotsOf(String id, String prefix) {
            return knowledge.values(id).entrySet().stream()
                    .filter(slot -> slot.getKey().startsWith(prefix))
                    .map(Map.Entry::getValue)
                    .toList();
        }

        void push() throws IOException {
            pull();
            repo.git("push");
            published.learn(knowledge, Map.of());
            mayRebase = true;
        }

        void pull() throws IOException {
            take(published, mayRebase && random.nextBoolean(), "origin");
        }

        void mergeFrom(Clone other) throws IOException {
            other.mayRebase = false;
            take(other.knowledge, false, other.repo.root().toString());
            mayRebase = false;
        }

        void take(Knowledge other, boolean rebase, String remote) throws IOException {
            Knowledge.Conflicts expected = knowledge.conflictsWith(other);
            Set<String> conflicted = new HashSet<>();
            Subprocess.Result result = repo.tryGit("pull", rebase ? "--rebase" : "--no-rebase", remote, "main");
            String log = "seed " + RandomEntries.SEED + " after " + counts + "\n" + result.text() + result.errors();
            if (!rebase && (!result.succeeded() || result.text().contains("Merge made"))) {
                mayRebase = false;
            }
            while (!result.succeeded()) {
                List<String> paths = repo.git("diff", "--name-only", "--diff-filter=U")
                        .lines()
                        .toList();
                assertThat(paths).as(log + result.errors()).isNotEmpty();
                for (String path : paths) {
                    conflicted.add(settle(path, rebase));
                }
                result = repo.tryGit(rebase ? "rebase" : "merge", "--continue");
            }
            count(rebase ? "rebase" : "merge");
            assertThat(conflicted).as(log).isSubsetOf(expected.allowed()).containsAll(expected.required());
            Map<String, Map<String, String>> found = stored();
            knowledge.learn(other, found);
            assertThat(found.keySet()).as(log).containsExactlyInAnyOrderElementsOf(knowledge.living());
            found.forEach((id, values) -> assertThat(values).as(id + ", " + log).isEqualTo(knowledge.values(id)));
        }

        /** Settles text for this clone's own side, which a rebase calls theirs, and lets a deletion stand. */
        String settle(String path, boolean rebase) throws IOException {
            String id = path.replaceFirst(".*-(\\w+)\\.yaml", "$1");
            if (read(path) instanceof Reading.Disputed sides) {
                Entry own = rebase ? sides.theirs() : sides.ours();
                assertThat(agent.get(id)).contains("(disputed)");
                agent.update(id, "content", own.content(), "why", own.why());
                repo.git("add", path);
                count("conflict of text");
            } else {
                repo.git("rm", path);
                count("conflict with a deletion");
            }
            return id;
        }

        Map<String, Map<String, String>> stored() throws IOException {
            Map<String, Map<String, String>> entries = new HashMap<>();
            for (String path : repo.memoryFiles()) {
                Entry entry = ((Reading.Readable) read(path)).entry();
                assertThat(entry.summary()).isEqualTo(Masks.derivedSummary(entry));
                assertThat(entry.files()).extracting(Anchor::path).containsExactly("README.md");
                Map<String, String> values = new TreeMap<>();
                List<String> lines = entry.content().lines().toList();
                for (int i = 0; i < lines.size(); i++) {
                    values.put("line " + i, lines.get(i));
                }
                entry.tags().forEach(tag -> values.put("tag " + tag, tag));
                values.put("why", entry.why());
                values.put("status", entry.status() == Status.ARCHIVED ? "archived" : "");
                values.values().removeIf(String::isEmpty);
                assertThat(entries.put(entry.id(), values)).isNull();
            }
            return entries;
        }

        Reading read(String path) throws IOException {
            return EntryReader.read(Files.readAllBytes(repo.root().resolve(path)), path);
        }
    }
}
