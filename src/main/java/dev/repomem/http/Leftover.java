package dev.repomem.http;

import java.time.Duration;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.Callback;

/**
 * Reads past what is left of a body once the reply is sent. Many clients read no reply until they have sent all, and
 * closing on them would turn a refusal into a broken pipe. It holds no thread while it waits, since the sender may be
 * anybody.
 */
final class Leftover implements Runnable {
    /** A client that sends more than this, or for longer, has its connection closed and may miss the reply. */
    private static final long MOST_BYTES = 64 << 20;

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Content.Source body;
    private final Callback done;
    private final long started = System.nanoTime();
    private long bytes;

    private Leftover(Content.Source body, Callback done) {
        this.body = body;
        this.done = done;
    }

    static void discard(Content.Source body, Callback done) {
        new Leftover(body, done).run();
    }

    @Override
    public void run() {
        for (Content.Chunk chunk = body.read(); chunk != null; chunk = body.read()) {
            bytes += chunk.remaining();
            boolean over = chunk.isLast() || Content.Chunk.isFailure(chunk);
            chunk.release();
            if (over || bytes > MOST_BYTES || System.nanoTime() - started > PATIENCE.toNanos()) {
                done.succeeded();
                return;
            }
        }
        body.demand(this);
    }
}
