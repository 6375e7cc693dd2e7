package dev.repomem.hosting;

import java.time.Duration;

/** How far one clone has followed the pushes of other replicas, for the calls that wait for it. */
final class Freshness {
    private long seen = -1;
    private long givenUpOn = -1;
    private long failures;
    private boolean failing;

    synchronized long seen() {
        return seen;
    }

    /** The last exchange with the remote failed, so waiting for the next is unlikely to pay. */
    synchronized boolean isFailing() {
        return failing;
    }

    /** The clone now holds all pushes up to this count. */
    synchronized void fetched(long pushes) {
        seen = pushes;
        failing = false;
        notifyAll();
    }

    /** Counts an own push, unless others came between. */
    synchronized void announced(long pushes) {
        if (pushes == seen + 1) {
            seen = pushes;
            notifyAll();
        }
    }

    /** A count that has gone down comes from a restored database, and says nothing of what the clone holds. */
    synchronized void forget() {
        seen = -1;
        givenUpOn = -1;
    }

    synchronized void failed() {
        failing = true;
        failures++;
        notifyAll();
    }

    /** Starts a fetch and waits for these pushes, unless that has failed before. Tells whether the clone holds them. */
    synchronized boolean await(long pushes, Runnable startFetch, Duration patience) {
        if (seen < pushes && givenUpOn < pushes) {
            long failuresBefore = failures;
            startFetch.run();
            Monitors.await(this, () -> seen >= pushes || failures != failuresBefore, patience);
            givenUpOn = seen < pushes ? Math.max(givenUpOn, pushes) : givenUpOn;
        }
        return seen >= pushes;
    }
}
