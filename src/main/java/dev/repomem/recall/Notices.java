package dev.repomem.recall;

import dev.repomem.memory.Audience;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Card;
import dev.repomem.store.Problem;
import dev.repomem.system.OneLine;
import dev.repomem.system.Plural;
import java.util.ArrayList;
import java.util.List;

/** Says what a list of entries lacks or repeats, so that a reader never takes a part for the whole. */
public final class Notices {
    private static final int FILES_NAMED = 3;

    private Notices() {}

    public static List<String> of(Memory memory, Library library) {
        List<String> notices = new ArrayList<>();
        if (memory.place() instanceof Place.Outside outside) {
            notices.add("Only the global scope was read. " + outside.why() + ".");
        }
        String forMore = memory.audience() == Audience.LOCAL ? "; `repomem doctor` names them." : ".";
        List<Problem> problems = library.problems();
        for (Problem problem : problems.subList(0, Math.min(problems.size(), FILES_NAMED))) {
            notices.add("Cannot read " + problem.describe());
        }
        if (problems.size() > FILES_NAMED) {
            notices.add(Plural.of(problems.size() - FILES_NAMED, "more file") + " cannot be read" + forMore);
        }
        notices.addAll(sharedIds(library, forMore));
        return notices;
    }

    private static List<String> sharedIds(Library library, String forMore) {
        List<Library.Namesakes> pairs = library.namesakes();
        int repeats = pairs.size();
        List<String> notices = new ArrayList<>();
        for (Library.Namesakes pair : pairs.subList(0, Math.min(repeats, FILES_NAMED))) {
            notices.add("Two files have the id " + OneLine.of(pair.first().id(), 60) + ": " + nameOf(pair.first())
                    + " and " + nameOf(pair.later()) + ". Give such a name in place of the id to read or delete one.");
        }
        if (repeats > FILES_NAMED) {
            notices.add("Ids are repeated in " + Plural.of(repeats - FILES_NAMED, "more file") + forMore);
        }
        return notices;
    }

    private static String nameOf(Card card) {
        return card.scope().word() + ":" + OneLine.of(Masks.hide(card.path()), 200);
    }
}
