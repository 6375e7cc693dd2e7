package dev.repomem.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repomem.secrets.Masks;
import dev.repomem.system.OneLine;
import java.io.PrintStream;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.TreeMap;

/** Writes events, one JSON object to a line. Thread-safe. Every text is masked and cut first, as a last defence. */
public final class JsonLog {
    private static final int LONGEST_TEXT = 2_000;

    private final PrintStream out;
    private final Clock clock;

    public JsonLog(PrintStream out, Clock clock) {
        this.out = out;
        this.clock = clock;
    }

    public void info(String event, Map<String, ?> fields) {
        write("info", event, fields);
    }

    public void warn(String event, Map<String, ?> fields) {
        write("warn", event, fields);
    }

    public void error(String event, Map<String, ?> fields) {
        write("error", event, fields);
    }

    private void write(String level, String event, Map<String, ?> fields) {
        ObjectNode line = JsonNodeFactory.instance.objectNode();
        line.put("time", clock.instant().truncatedTo(ChronoUnit.MILLIS).toString());
        line.put("level", level).put("event", event);
        new TreeMap<String, Object>(fields).forEach((name, value) -> {
            if (value instanceof Number number) {
                line.put(name, number.longValue());
            } else if (value instanceof Boolean flag) {
                line.put(name, flag);
            } else {
                line.put(name, OneLine.of(Masks.hide(value.toString()), LONGEST_TEXT));
            }
        });
        out.println(line);
    }
}
