package dev.repomem.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The fields of an entry, as flags of {@code write} and {@code update}. */
final class FieldOptions {
    @Option(
            names = "--summary",
            paramLabel = "LINE",
            description = "One line for the index; made from the content if not given.")
    @Nullable
    String summary;

    @Option(
            names = {"--tags", "--tag"},
            paramLabel = "TAG,…",
            description = "Topics.")
    List<String> tags = new ArrayList<>();

    @Option(
            names = "--kind",
            paramLabel = "KIND",
            completionCandidates = Choices.Kinds.class,
            description = "${COMPLETION-CANDIDATES}.")
    @Nullable
    String kind;

    @Option(
            names = "--layer",
            paramLabel = "LAYER",
            completionCandidates = Choices.Layers.class,
            description = "deep, or lite for a fact of at most 300 characters that is shown whole.")
    @Nullable
    String layer;

    @Option(
            names = "--scope",
            paramLabel = "SCOPE",
            completionCandidates = Choices.Scopes.class,
            description = "project (the team), local (this clone) or global (all your projects).")
    @Nullable
    String scope;

    @Option(names = "--why", paramLabel = "TEXT", description = "The reason or root cause.")
    @Nullable
    String why;

    @Option(names = "--apply", paramLabel = "TEXT", description = "When and how to apply it.")
    @Nullable
    String apply;

    @Option(
            names = {"--files", "--file"},
            paramLabel = "PATH",
            description = "Code that it is about, from the repository's root. Repeat for more.")
    List<String> files = new ArrayList<>();

    @Option(
            names = "--severity",
            paramLabel = "LEVEL",
            completionCandidates = Choices.Severities.class,
            description = "${COMPLETION-CANDIDATES}.")
    @Nullable
    String severity;

    @Option(
            names = {"--on-commands", "--on_commands"},
            paramLabel = "PATTERN",
            description = "A command that a guardrail is about; * is any text. Repeat for more.")
    List<String> onCommands = new ArrayList<>();

    @Option(
            names = {"--on-paths", "--on_paths"},
            paramLabel = "PATTERN",
            description = "A gitignore-style path that a guardrail is about. Repeat for more.")
    List<String> onPaths = new ArrayList<>();

    @Option(names = "--confidence", paramLabel = "0..1", description = "How sure it is.")
    @Nullable
    String confidence;

    @Option(names = "--supersedes", paramLabel = "ID,…", description = "Entries that it replaces.")
    List<String> supersedes = new ArrayList<>();
}
