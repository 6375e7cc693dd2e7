package dev.repomem.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Asks the client which folders it works in, and keeps the answer. Only the thread that reads the client's messages
 * calls these methods; any thread may use the supplier that {@link #current} returns.
 */
final class ClientRoots {
    private static final Pattern LOCAL_FILE = Pattern.compile("(?is)file:(?://(?:localhost)?)?(/(?!/).*)");

    private final Consumer<String> sendRequest;
    private final Duration patience;
    private boolean offered;
    private int requests;
    private @Nullable Answer latest;

    /** Takes a function that sends {@code roots/list} with a given id, and the time that a call may wait for it. */
    ClientRoots(Consumer<String> sendRequest, Duration patience) {
        this.sendRequest = sendRequest;
        this.patience = patience;
    }

    /** Learns from the parameters of {@code initialize} whether the client has roots to ask for. */
    void initialize(@Nullable Object params) {
        offered = params instanceof Map<?, ?> members
                && members.get("capabilities") instanceof Map<?, ?> capabilities
                && capabilities.get("roots") instanceof Map;
    }

    /** Asks anew. Calls that already have their answer keep it; those that still wait get the new one. */
    void refresh() {
        if (offered) {
            if (latest == null || latest.hasArrived()) {
                latest = new Answer(patience);
            }
            requests++;
            sendRequest.accept(latestId());
        }
    }

    /** Returns the roots for a call that arrives now. */
    Supplier<List<Path>> current() {
        if (latest == null) {
            refresh();
        }
        return latest == null ? List::of : latest;
    }

    void receive(Message.Response response) {
        if (latest != null && latestId().equals(response.id())) {
            latest.arrive(folders(response.result()));
        }
    }

    /** Releases the calls that wait for an answer which can no longer come. */
    void inputEnded() {
        if (latest != null) {
            latest.arrive(List.of());
        }
    }

    private String latestId() {
        return "roots-" + requests;
    }

    private static List<Path> folders(@Nullable Object result) {
        List<Path> folders = new ArrayList<>();
        if (result instanceof Map<?, ?> members && members.get("roots") instanceof List<?> roots) {
            for (Object root : roots) {
                if (root instanceof Map<?, ?> fields && fields.get("uri") instanceof String uri) {
                    folder(uri).ifPresent(folders::add);
                }
            }
        }
        return List.copyOf(folders);
    }

    /** More lenient than {@code Path.of(URI)}, since clients also leave spaces and accents unescaped. */
    private static Optional<Path> folder(String uri) {
        Matcher file = LOCAL_FILE.matcher(uri);
        try {
            return file.matches() ? Optional.of(Path.of(unescape(file.group(1))).normalize()) : Optional.empty();
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    private static String unescape(String path) {
        try {
            return URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException barePercentSign) {
            return path;
        }
    }

    /** An answer that may be on its way. Only the first caller waits for it, so a silent client costs one wait. */
    private static final class Answer implements Supplier<List<Path>> {
        private final CountDownLatch arrived = new CountDownLatch(1);
        private volatile Duration patience;
        private volatile List<Path> folders = List.of();

        Answer(Duration patience) {
            this.patience = patience;
        }

        boolean hasArrived() {
            return arrived.getCount() == 0;
        }

        void arrive(List<Path> answer) {
            if (!hasArrived()) {
                folders = answer;
                arrived.countDown();
            }
        }

        @Override
        public List<Path> get() {
            try {
                if (!arrived.await(patience.toMillis(), TimeUnit.MILLISECONDS)) {
                    patience = Duration.ZERO;
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            return folders;
        }
    }
}
