package dev.repomem.entry;

/** The sizes that an entry may reach. Lengths count Unicode characters. */
public final class Limits {
    public static final int FILE_BYTES = 1 << 20;
    public static final int TAGS = 64;
    public static final int LITE_LENGTH = 300;
    public static final int POINTER_SUMMARY_LENGTH = 200;
    public static final int NUMBER_LENGTH = 400;

    private Limits() {}
}
