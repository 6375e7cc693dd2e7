package dev.repomem.yaml;

/** Why a file cannot be read. The message is the cause in plain words, and never quotes the file's values. */
public final class YamlException extends Exception {
    private final int line;

    public YamlException(int line, String cause) {
        super(cause);
        this.line = line;
    }

    /** Refuses a key that has two values. */
    public static YamlException repeatedKey(String key, Node first, Node second) {
        // A key can be any text, so only one that looks like a word is shown.
        String name = key.matches("[A-Za-z_-]{1,24}") ? "the key '" + key + "'" : "this key";
        return new YamlException(
                second.line(), name + " already has another value on line " + first.line() + "; keep one of them");
    }

    /** The line at fault, counted from 1. */
    public int line() {
        return line;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
