package dev.repomem.hosting;

import dev.repomem.system.DurableFiles;
import dev.repomem.system.Environment;
import dev.repomem.system.Subprocess;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The server's own clones of the listed projects, and the threads that fetch and push them. */
final class Clones implements ServedProjects {
    private static final int FETCHES_AT_ONCE = 8;
    private static final Duration LAST_PUSH = Duration.ofSeconds(10);
    private static final Duration TO_STOP = Duration.ofSeconds(2);

    /** A file lock belongs to the whole process, and closing a second channel to the file would drop it. */
    private static final Set<Path> IN_USE = ConcurrentHashMap.newKeySet();

    private final Map<String, ClonedProject> projects = new LinkedHashMap<>();
    private final ExecutorService urgent = Executors.newCachedThreadPool(Clones::daemon);
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(FETCHES_AT_ONCE, Clones::daemon);
    private final Path folder;
    private final FileChannel lock;

    /** Returns at once; the first clones and fetches run in the background. */
    @SuppressWarnings("FutureReturnValueIgnored") // A fetch reports its own failure.
    Clones(
            List<ListedProject> listed,
            Environment environment,
            Clock clock,
            Replicas replicas,
            ProjectLog log,
            ClonedProject.Patience patience)
            throws IOException {
        DurableFiles.createPrivateFolder(folderIn(environment));
        folder = folderIn(environment).toRealPath();
        Environment forClones = forClones(environment.in(folder));
        lock = lock(folder);
        timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        var services = new ClonedProject.Services(forClones, clock, replicas, log, patience, urgent, timer);
        for (ListedProject each : listed) {
            ClonedProject project = new ClonedProject(each, folder.resolve(each.name()), services);
            projects.put(each.name(), project);
            timer.scheduleWithFixedDelay(project::fetch, 0, each.fetchEvery().toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    static List<String> onDisk(Environment environment) {
        return Stream.of(Objects.requireNonNullElse(
                        folderIn(environment).toFile().list(), new String[0]))
                .filter(name -> !name.startsWith("."))
                .sorted()
                .toList();
    }

    @Override
    public List<String> names() {
        return List.copyOf(projects.keySet());
    }

    @Override
    public Optional<ServedProject> find(String name) {
        return Optional.ofNullable(projects.get(name));
    }

    @Override
    public boolean isReady() {
        return projects.values().stream().allMatch(ClonedProject::hasStarted);
    }

    @Override
    public void close() throws IOException {
        if (timer.isShutdown()) {
            return;
        }
        timer.shutdown();
        projects.values().forEach(ClonedProject::flush);
        urgent.shutdown();
        stop(urgent, LAST_PUSH);
        stop(timer, TO_STOP);
        projects.values().forEach(ClonedProject::close);
        lock.close();
        IN_USE.remove(folder);
    }

    private static void stop(ExecutorService threads, Duration patience) {
        try {
            if (!threads.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS)) {
                threads.shutdownNow();
                threads.awaitTermination(TO_STOP.toMillis(), TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            threads.shutdownNow();
            Thread.currentThread().interrupt();
        }
    }

    private static Path folderIn(Environment environment) {
        return environment.repomemHome().resolve("clones");
    }

    private static FileChannel lock(Path folder) throws IOException {
        if (IN_USE.add(folder)) {
            FileChannel channel = null;
            boolean locked = false;
            try {
                channel =
                        FileChannel.open(folder.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                locked = channel.tryLock() != null;
                if (locked) {
                    return channel;
                }
                channel.close();
            } finally {
                if (!locked) {
                    IN_USE.remove(folder);
                }
            }
        }
        throw new UserError("Another server is using the clones in " + folder)
                .withHint("Stop it, or give each server a folder of its own with REPOMEM_HOME.");
    }

    /** Nobody commits by hand in these clones, and a service account often has no identity in git. */
    private static Environment forClones(Environment environment) throws IOException {
        Map<String, String> variables = new HashMap<>(environment.variables());
        variables.put("REPOMEM_COMMIT", "auto");
        for (var fallback :
                Map.of("name", "repomem", "email", "repomem@localhost").entrySet()) {
            List<String> ask = List.of("git", "config", "user." + fallback.getKey());
            if (!Subprocess.run(environment, ask, Duration.ofSeconds(30)).succeeded()) {
                String field = fallback.getKey().toUpperCase(Locale.ROOT);
                variables.putIfAbsent("GIT_COMMITTER_" + field, fallback.getValue());
                variables.putIfAbsent("GIT_AUTHOR_" + field, fallback.getValue());
            }
        }
        return new Environment(environment.workingDirectory(), variables);
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "repomem-clones");
        thread.setDaemon(true);
        return thread;
    }
}
