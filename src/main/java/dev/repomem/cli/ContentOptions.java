package dev.repomem.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.entry.Limits;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** An entry's content, which comes from an argument, a flag or stdin. */
final class ContentOptions {
    static final String HELP = "The text, or - for stdin. Put -- before text that starts with a dash.";

    @Option(names = "--content", paramLabel = "TEXT", description = "The same as CONTENT.")
    @Nullable
    String flag;

    Optional<String> given(@Nullable String argument, CommandSpec command) {
        if (argument != null && flag != null) {
            throw new ParameterException(command.commandLine(), "The content is given twice, as CONTENT and --content");
        }
        return Optional.ofNullable(argument == null ? flag : argument);
    }

    /** Returns the content that an argument gives: itself, or for {@code -} all of stdin. */
    static String read(String argument, Invocation invocation) throws IOException {
        if (!argument.equals("-")) {
            return argument;
        }
        if (invocation.terminal().getAsBoolean()) {
            invocation.err().println("Type the content, then Ctrl-D on a line of its own.");
        }
        byte[] bytes = invocation.in().readNBytes(Limits.FILE_BYTES + 1);
        if (bytes.length > Limits.FILE_BYTES) {
            throw new UserError("The content is over the limit of 1 MiB for an entry")
                    .withHint("Save the part that matters.");
        }
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new UserError("The content on stdin is not UTF-8 text")
                    .withHint("Convert it first, with iconv for one.");
        }
    }
}
