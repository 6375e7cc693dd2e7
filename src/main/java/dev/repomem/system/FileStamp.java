package dev.repomem.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * A number that changes whenever a file does, taken from its metadata. Take it before reading the file.
 *
 * <p>File times move in ticks, so a file changed a moment ago can change again unnoticed. Its stamp matches nothing
 * until the tick has safely passed.
 */
public final class FileStamp {
    /** The stamp that matches nothing. */
    public static final long UNKNOWN = 0;

    private static final long ABSENT = 2;
    private static final long FINE_TICK_MILLIS = 25;
    private static final long COARSE_TICK_MILLIS = 2_100;
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private FileStamp() {}

    public static long of(BasicFileAttributes file) {
        long nanos = file.lastModifiedTime().to(TimeUnit.NANOSECONDS);
        long tick = nanos % 10_000_000 == 0 ? COARSE_TICK_MILLIS : FINE_TICK_MILLIS;
        if (Math.abs(System.currentTimeMillis() - nanos / 1_000_000) < tick) {
            return UNKNOWN;
        }
        return ((nanos * MIX + file.size()) * MIX + Objects.hashCode(file.fileKey())) * 2 + 1;
    }

    /** Stamps what a path leads to, or that it leads nowhere. */
    public static long of(Path path) {
        try {
            return path.toFile().exists() ? of(Files.readAttributes(path, BasicFileAttributes.class)) : ABSENT;
        } catch (IOException e) {
            return UNKNOWN;
        }
    }

    public static boolean matches(long before, long now) {
        return before == now && now != UNKNOWN;
    }
}
