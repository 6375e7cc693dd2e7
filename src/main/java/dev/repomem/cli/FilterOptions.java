package dev.repomem.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that narrow {@code search} and {@code list}. */
final class FilterOptions {
    @Option(
            names = {"--tags", "--tag"},
            paramLabel = "TAG,…",
            description = "Only entries with all of these tags.")
    List<String> tags = new ArrayList<>();

    @Option(
            names = "--kind",
            paramLabel = "KIND",
            completionCandidates = Choices.Kinds.class,
            description = "Only this kind.")
    @Nullable
    String kind;

    @Option(
            names = "--scope",
            paramLabel = "SCOPE",
            completionCandidates = Choices.Scopes.class,
            description = "Only one of ${COMPLETION-CANDIDATES}.")
    @Nullable
    String scope;

    @Option(names = "--file", paramLabel = "PATH", description = "Only entries about this file or folder.")
    @Nullable
    String file;

    @Option(
            names = "--since",
            paramLabel = "WHEN",
            description = "Only those created since a date, or within 12h, 7d or 2w.")
    @Nullable
    String since;

    @Option(
            names = "--severity",
            paramLabel = "LEVEL",
            completionCandidates = Choices.Severities.class,
            description = "Only one of ${COMPLETION-CANDIDATES}.")
    @Nullable
    String severity;

    @Option(
            names = "--outcome",
            paramLabel = "OUTCOME",
            completionCandidates = Choices.Outcomes.class,
            description = "Only sessions that ended so.")
    @Nullable
    String outcome;

    @Option(names = "--archived", description = "Include archived and superseded entries.")
    boolean archived;
}
