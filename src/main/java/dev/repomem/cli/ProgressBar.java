package dev.repomem.cli;

import dev.repomem.search.Progress;
import java.io.PrintStream;

/** Shows progress on stderr: one bar redrawn on a terminal, a line for each tenth in a log. Any thread may report. */
final class ProgressBar implements Progress, AutoCloseable {
    private static final int WIDTH = 30;
    private static final int WORTH_SHOWING = 20;

    private final PrintStream err;
    private final boolean terminal;
    private String stage = "";
    private long step = -1;

    ProgressBar(Invocation invocation) {
        err = invocation.err();
        terminal = invocation.terminal().getAsBoolean();
    }

    @Override
    public synchronized void report(String current, int done, int total) {
        if (total < WORTH_SHOWING) {
            return;
        }
        if (!current.equals(stage)) {
            close();
            stage = current;
        }
        long reached = (terminal ? 200L : 10L) * done / total;
        if (reached > step) {
            step = reached;
            int filled = (int) ((long) WIDTH * done / total);
            String bar = stage + " [" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + done + "/" + total;
            err.print(terminal ? "\r" + bar : bar + "\n");
            err.flush();
        }
    }

    /** Ends the bar's line. */
    @Override
    public synchronized void close() {
        if (terminal && step >= 0) {
            err.println();
        }
        step = -1;
    }
}
