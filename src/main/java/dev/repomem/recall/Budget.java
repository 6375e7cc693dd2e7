package dev.repomem.recall;

import static java.nio.charset.StandardCharsets.UTF_8;

/** What is said unasked is measured in UTF-8 bytes. */
final class Budget {
    private Budget() {}

    static int bytes(String text) {
        return text.getBytes(UTF_8).length;
    }
}
