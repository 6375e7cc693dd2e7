package dev.repomem.anchor;

import dev.repomem.git.Git;
import dev.repomem.git.WorkTree;
import dev.repomem.system.Environment;
import dev.repomem.system.FileStamp;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compares anchors with one project's code. Thread-safe. Making one touches nothing, and closing it saves its cache.
 *
 * <p>A file is sketched once for each version of it. Where a missing one went takes git to find out, so the answer is
 * kept until the day ends, the branch changes or {@link #lookAgain} is called.
 */
public final class Staleness implements AutoCloseable {
    private static final long SECONDS_A_DAY = 86_400;
    private static final long TRACER_NANOS = 2_000_000_000L;

    private final WorkTree tree;
    private final Code code;
    private final Environment environment;
    private final Path cacheFile;
    private final Clock clock;
    private final Set<String> traced = new HashSet<>();
    private @Nullable Jottings jottings;
    private @Nullable Tracer tracer;
    private long tracerUsed;
    private boolean distrusts;

    public Staleness(WorkTree tree, Code code, Environment environment, Path cacheFolder, Clock clock) {
        this.tree = tree;
        this.code = code;
        this.environment = environment;
        this.cacheFile = cacheFolder.resolve("anchors");
        this.clock = clock;
    }

    /** Returns how the code differs, or nothing if it is much as it was or cannot be judged. */
    public synchronized Optional<Drift> of(String anchored, String seen) {
        String path = Anchors.plain(anchored);
        if (!Anchors.staysInside(path)) {
            return Optional.empty();
        }
        String now = path;
        if (!code.exists(path)) {
            Tracer.Trace trace = trace(path, seen);
            if (trace.state() != Drift.State.MOVED) {
                Drift.State state = trace.state();
                return state == null ? Optional.empty() : Optional.of(new Drift(path, trace.now(), state, 0));
            }
            now = trace.now();
        }
        int percent = Sketch.isKnown(seen) ? Sketch.percentRewritten(seen, sketchOf(now)) : 0;
        if (percent > 0) {
            return Optional.of(new Drift(path, now, Drift.State.CHANGED, percent));
        }
        return now.equals(path) ? Optional.empty() : Optional.of(new Drift(path, now, Drift.State.MOVED, 0));
    }

    /** Returns where an anchor's code is today, which is its own path unless it was renamed. */
    public synchronized String follow(String anchored, String seen) {
        String path = Anchors.plain(anchored);
        if (!Anchors.staysInside(path) || code.exists(path)) {
            return anchored;
        }
        Tracer.Trace trace = trace(path, seen);
        return trace.state() == Drift.State.MOVED ? trace.now() : anchored;
    }

    /** Has each missing file traced anew when it is next asked about. */
    public synchronized void lookAgain() {
        distrusts = true;
        traced.clear();
        tracer = null;
    }

    @Override
    public synchronized void close() {
        if (jottings != null) {
            jottings.save();
        }
    }

    private String sketchOf(String path) {
        long stamp = code.stamp(path);
        String known = jottings().get(path, Long.toString(stamp));
        if (known != null) {
            return known;
        }
        String sketch = code.sketch(path);
        if (stamp != FileStamp.UNKNOWN) {
            jottings().put(path, Long.toString(stamp), sketch);
        }
        return sketch;
    }

    private Tracer.Trace trace(String path, String seen) {
        String key = "/" + seen + " " + path;
        String moment = clock.instant().getEpochSecond() / SECONDS_A_DAY + " " + code.version();
        String known = distrusts && traced.add(key) ? null : jottings().get(key, moment);
        for (Drift.State state : Drift.State.values()) {
            if (known != null && known.startsWith(state + " ")) {
                String now = known.substring(known.indexOf(' ') + 1);
                if (state != Drift.State.MOVED || code.exists(now)) {
                    return new Tracer.Trace(now, state);
                }
            }
        }
        if ("".equals(known)) {
            return new Tracer.Trace(path, null);
        }
        try {
            if (tracer == null || System.nanoTime() - tracerUsed > TRACER_NANOS) {
                tracer = new Tracer(new Git(tree, environment), code);
            }
            Tracer.Trace trace = tracer.trace(path, seen);
            tracerUsed = System.nanoTime();
            jottings().put(key, moment, trace.state() == null ? "" : trace.state() + " " + trace.now());
            return trace;
        } catch (IOException noGit) {
            return new Tracer.Trace(path, seen.isEmpty() ? null : Drift.State.MISSING);
        }
    }

    private Jottings jottings() {
        if (jottings == null) {
            jottings = new Jottings(cacheFile);
        }
        return jottings;
    }
}
