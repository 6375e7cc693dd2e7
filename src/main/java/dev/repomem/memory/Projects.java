package dev.repomem.memory;

import dev.repomem.system.OneLine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The projects that one caller may name, list and open. Whatever looks beyond the project of its call goes through
 * here, so this alone decides what the caller can reach.
 */
public interface Projects {
    /**
     * A project in the list.
     *
     * @param name unique, and what the caller gives as {@code project} to get there
     * @param folder where it is, if the caller may know
     */
    record Known(String name, Optional<Path> folder) {}

    /** Reads a memory that it is lent. Neither the memory nor its library may be used afterwards. */
    interface Visit<T> {
        T read(Memory memory) throws IOException;
    }

    /** What each project answered, in the order of the list, and a sentence on each that could not. */
    record Answers<T>(Map<Known, T> byProject, List<String> problems) {}

    /** Returns the projects, that of the call first. Listing opens none, so some may fail to open. */
    List<Known> list() throws IOException;

    /** Lends out the memory of a listed project. */
    <T> T open(Known project, Visit<T> visit) throws IOException;

    /** Visits every project. One that fails hides no other. */
    default <T> Answers<T> each(Visit<T> visit) throws IOException {
        Map<Known, T> answers = new LinkedHashMap<>();
        List<String> problems = new ArrayList<>();
        for (Known project : list()) {
            try {
                answers.put(project, open(project, visit));
            } catch (IOException | RuntimeException e) {
                problems.add("Left out " + OneLine.of(project.name(), 200) + ": "
                        + OneLine.of(Failure.of(e).problem(), 400));
            }
        }
        return new Answers<>(answers, problems);
    }
}
