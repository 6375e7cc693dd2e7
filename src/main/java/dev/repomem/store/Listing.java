package dev.repomem.store;

import dev.repomem.system.FileStamp;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One folder of entries, as the catalog last saw it. */
final class Listing {
    /** The entry files by name, in the order of their names. */
    final Map<String, Slot> files = new LinkedHashMap<>();

    final List<String> subfolders = new ArrayList<>();
    long stamp = FileStamp.UNKNOWN;

    /** What was read from a file while it had this stamp. */
    record Slot(long stamp, Filed filed) {}
}
