package dev.repomem.cli;

import dev.repomem.system.Environment;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The {@code --color} flag. */
final class ColourOption {
    @Option(names = "--color", paramLabel = "WHEN", description = "auto (default), always or never.")
    String when = "auto";

    /** Colours lines that hold no escapes of their own. */
    enum Palette {
        PLAIN,
        ANSI;

        String bold(String line) {
            return paint("1", line);
        }

        String bySign(String line) {
            return line.startsWith("+") ? paint("32", line) : line.startsWith("-") ? paint("31", line) : line;
        }

        private String paint(String code, String line) {
            return this == PLAIN ? line : "\033[" + code + "m" + line + "\033[0m";
        }
    }

    Palette palette(CommandSpec spec, Invocation invocation) {
        Environment environment = invocation.environment();
        boolean coloured = switch (when) {
            case "always" -> true;
            case "never" -> false;
            case "auto" ->
                environment.variable("NO_COLOR").isEmpty()
                        && !environment.variable("TERM").equals(Optional.of("dumb"))
                        && invocation.terminal().getAsBoolean();
            default -> throw new ParameterException(spec.commandLine(), "--color must be auto, always or never");
        };
        return coloured ? Palette.ANSI : Palette.PLAIN;
    }
}
