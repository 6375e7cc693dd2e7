package dev.repomem.recall;

import dev.repomem.memory.WideSearch;
import dev.repomem.system.OneLine;
import dev.repomem.system.Plural;
import java.util.function.BinaryOperator;

/** How the answer to a search of every project reads. */
public final class WideText {
    private WideText() {}

    /** Returns a hit's pointer with the name of its project, and below it any excerpt. */
    public static String of(WideSearch.Hit hit) {
        String line = hit.entry().pointer().line()
                + hit.project()
                        .map(name -> " (project: " + OneLine.of(name) + ")")
                        .orElse("");
        return Replies.withExcerpt(line, hit.entry().card(), hit.excerpt());
    }

    /** Says how much was searched, and how to open the best hit that is in a project, given its id and project. */
    public static String summary(WideSearch.Answer answer, BinaryOperator<String> opening) {
        return "Searched " + Plural.of(answer.projects(), "project") + "."
                + answer.hits().stream()
                        .filter(hit -> hit.project().isPresent())
                        .findFirst()
                        .map(hit -> " To open an entry, name its project: "
                                + opening.apply(
                                        OneLine.of(hit.entry().card().id(), 120),
                                        OneLine.of(hit.project().orElseThrow())))
                        .orElse("");
    }
}
