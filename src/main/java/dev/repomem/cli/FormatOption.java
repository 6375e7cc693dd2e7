package dev.repomem.cli;

import java.util.Locale;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The {@code --format} flag of a report for reviewers, and its short form {@code --json}. */
final class FormatOption {
    /** GitHub refuses a comment of more than 65,536 characters. */
    static final int MARKDOWN_BUDGET = 60_000;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (default), json or markdown.")
    String word = "text";

    @Option(names = "--json", description = "The same as --format json.")
    boolean json;

    enum Style {
        TEXT,
        JSON,
        MARKDOWN
    }

    Style style(CommandSpec spec) {
        Style style = switch (word.toLowerCase(Locale.ROOT)) {
            case "text" -> Style.TEXT;
            case "json" -> Style.JSON;
            case "markdown" -> Style.MARKDOWN;
            default -> throw new ParameterException(spec.commandLine(), "--format must be text, json or markdown");
        };
        return json ? Style.JSON : style;
    }
}
