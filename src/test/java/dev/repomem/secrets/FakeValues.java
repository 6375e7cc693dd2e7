package dev.repomem.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes fake credentials from a seed, so that no committed file holds anything that looks like one. */
final class FakeValues {
    private static final Pattern FIELD = Pattern.compile("‹([a-z64]+) ?(\\d*)›");
    private static final String DIGITS = "0123456789";
    private static final String LOWER = "abcdefghijklmnopqrstuvwxyz";
    private static final String UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final List<String> WORDS = List.of("walrus", "tulip", "biscuit", "tractor", "violin", "mango");

    private final Random random;

    FakeValues(long seed) {
        random = new Random(seed);
    }

    /** Replaces each field such as {@code ‹hex 32›} with a new value, and each ¶ with a line break. */
    String fill(String template) {
        return FIELD.matcher(template.replace('¶', '\n'))
                .replaceAll(field -> Matcher.quoteReplacement(
                        make(field.group(1), field.group(2).isEmpty() ? 0 : Integer.parseInt(field.group(2)))));
    }

    String make(String sort, int length) {
        return switch (sort) {
            case "digit", "digits" -> chars(DIGITS, length);
            case "hex" -> chars(DIGITS + "abcdef", length);
            case "letters" -> chars(LOWER, length);
            case "lower" -> chars(DIGITS + LOWER, length);
            case "upper" -> chars(DIGITS + UPPER, length);
            case "alnum" -> chars(DIGITS + LOWER + UPPER, length);
            case "url", "dotted" -> chars(DIGITS + LOWER + UPPER + "_-", length - 1) + chars(UPPER, 1);
            case "base64" -> Base64.getEncoder().encodeToString(bytes(length));
            case "uuid" -> UUID.nameUUIDFromBytes(bytes(16)).toString();
            case "word" -> WORDS.get(random.nextInt(WORDS.size()));
            case "plain" -> make("word", 0) + chars(DIGITS, 2) + make("word", 0);
            case "password" -> chars(UPPER, 1) + make("word", 0) + chars("!#$%&*+", 1) + chars(DIGITS, 3);
            case "login" -> Base64.getEncoder().encodeToString(("ann:" + make("plain", 0)).getBytes(UTF_8));
            default -> throw new IllegalArgumentException(sort);
        };
    }

    private String chars(String alphabet, int length) {
        StringBuilder chars = new StringBuilder();
        for (int i = 0; i < length; i++) {
            chars.append(alphabet.charAt(random.nextInt(alphabet.length())));
        }
        return chars.toString();
    }

    private byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }
}
