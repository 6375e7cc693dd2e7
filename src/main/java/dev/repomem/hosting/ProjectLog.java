package dev.repomem.hosting;

/** Where the operator is told what happens between a clone and its remote, and why a call failed. Any thread may call it. */
public interface ProjectLog {
    /** The event is a short fixed word, and the detail is one line without credentials. */
    void event(String project, String event, String detail);
}
