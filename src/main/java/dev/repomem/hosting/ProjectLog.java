package dev.repomem.hosting;

import dev.repomem.entry.Keyword;

/** Where the operator is told what happens between a clone and its remote, and why a call failed. Any thread may call it. */
public interface ProjectLog {
    enum Event implements Keyword {
        CLONED,
        PUSHED,
        RECOVERED,
        SYNC_FAILED,
        PUSH_REFUSED,
        HELD_BACK,
        NOT_PUSHED,
        CALL_FAILED;

        public boolean isTrouble() {
            return this != CLONED && this != PUSHED && this != RECOVERED;
        }
    }

    /** The detail is one line without credentials. */
    void event(String project, Event event, String detail);
}
