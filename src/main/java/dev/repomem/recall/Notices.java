package dev.repomem.recall;

import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.store.Problem;
import dev.repomem.system.Plural;
import java.util.ArrayList;
import java.util.List;

/** Says what a list of entries lacks, so that a reader never takes a part for the whole. */
public final class Notices {
    private static final int FILES_NAMED = 3;

    private Notices() {}

    public static List<String> of(Memory memory, Library library) {
        List<String> notices = new ArrayList<>();
        if (memory.place() instanceof Place.Outside outside) {
            notices.add("Only the global scope was read. " + outside.why() + ".");
        }
        List<Problem> problems = library.problems();
        for (Problem problem : problems.subList(0, Math.min(problems.size(), FILES_NAMED))) {
            notices.add("Cannot read " + problem.describe());
        }
        if (problems.size() > FILES_NAMED) {
            notices.add(Plural.of(problems.size() - FILES_NAMED, "more file")
                    + " cannot be read; `repomem doctor` names them.");
        }
        return notices;
    }
}
