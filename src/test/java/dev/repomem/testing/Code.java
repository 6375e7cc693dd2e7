package dev.repomem.testing;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes source files that have nothing in common unless they are asked to. */
public final class Code {
    private Code() {}

    public static String of(String subject, int lines) {
        return IntStream.range(0, lines)
                .mapToObj(i -> "    " + subject + i + " = load_" + subject + "(" + (i * 7) + ", '" + subject + "')\n")
                .collect(Collectors.joining());
    }
}
