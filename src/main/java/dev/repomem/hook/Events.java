package dev.repomem.hook;

import dev.repomem.recall.Moment;
import dev.repomem.recall.Moment.Cause;
import dev.repomem.recall.Moment.Event;
import dev.repomem.system.Environment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes the events that several hosts word alike. Each method returns none when there is nothing to speak of. */
final class Events {
    private static final String POINTER = "[→ ";

    private Events() {}

    static List<Event> start(String source) {
        return List.of(new Moment.Start(
                switch (source) {
                    case "resume", "fork" -> Cause.RESUMED;
                    case "clear" -> Cause.CLEARED;
                    case "compact" -> Cause.COMPACTED;
                    default -> Cause.NEW;
                }));
    }

    static List<Event> prompt(String text) {
        return text.isBlank() ? List.of() : List.of(new Moment.Prompt(text.strip()));
    }

    static List<Event> beforeCommand(String command) {
        return command.isBlank() ? List.of() : List.of(new Moment.BeforeCommand(command));
    }

    static List<Event> afterCommand(String command, Moment.Result result, String output) {
        return command.isBlank() ? List.of() : List.of(new Moment.AfterCommand(command, result, output.strip()));
    }

    static List<Event> beforeEdit(List<String> names, Environment there) {
        List<Path> files = resolve(names, there);
        return files.isEmpty() ? List.of() : List.of(new Moment.BeforeEdit(files));
    }

    static List<Event> afterFiles(List<String> names, Environment there) {
        List<Path> files = resolve(names, there);
        return files.isEmpty() ? List.of() : List.of(new Moment.AfterFiles(files));
    }

    static List<Event> afterEdit(List<String> names, Environment there) {
        List<Path> files = resolve(names, there);
        return files.isEmpty() ? List.of() : List.of(new Moment.AfterFiles(files, true));
    }

    static List<Event> end(String answer, String transcript, Environment there) {
        return List.of(new Moment.End(answer, new TranscriptFile(transcript, there)));
    }

    /** Each host puts a prefix of its own before the name of an MCP tool. */
    static List<Event> afterOtherTool(String tool, Input reply) {
        if (tool.endsWith("memory_store_session")) {
            String text = reply.decoded().allText();
            int start = text.indexOf(POINTER);
            int end = start < 0 ? -1 : text.indexOf(']', start);
            return end < 0 ? List.of() : List.of(new Moment.Logged(text.substring(start + POINTER.length(), end)));
        }
        return tool.endsWith("memory_write") || tool.endsWith("memory_update")
                ? List.of(new Moment.Saved())
                : List.of();
    }

    /** Adds the files that a command printed, since an agent reads through the shell too. */
    static List<Event> withFilesRead(List<Event> events, Environment there) {
        List<String> read = new ArrayList<>();
        for (Event event : events) {
            if (event instanceof Moment.AfterCommand ran) {
                read.addAll(NamedFiles.readBy(ran.command(), there));
            } else if (event instanceof Moment.AfterFiles) {
                return events;
            }
        }
        return both(events, afterFiles(read, there));
    }

    static List<Event> both(List<Event> first, List<Event> second) {
        List<Event> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }

    private static List<Path> resolve(List<String> names, Environment there) {
        List<Path> files = new ArrayList<>();
        for (String name : names) {
            if (!name.isEmpty()) {
                files.add(there.resolve(name));
            }
        }
        return files;
    }
}
