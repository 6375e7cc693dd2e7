package dev.repomem.merge;

import dev.repomem.entry.EntryReader;
import dev.repomem.entry.Reading;
import dev.repomem.git.PlainMerge;
import dev.repomem.git.TreeMerge;
import dev.repomem.store.Layout;
import dev.repomem.system.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** Merges files with nobody there to mend the result, so it gives only results that can be used as they are. */
public final class UnattendedMerge implements TreeMerge.Resolver {
    private final Environment environment;
    private final Path scratch;

    /** The scratch folder must be private, and is the caller's to empty. */
    public UnattendedMerge(Environment environment, Path scratch) {
        this.environment = environment;
        this.scratch = scratch;
    }

    /** An entry may come out disputed, since that can be read and settled. Any other file must merge cleanly. */
    @Override
    public Optional<byte[]> merge(String path, byte[] base, byte[] ours, byte[] theirs) throws IOException {
        Path old = Files.write(scratch.resolve("base"), base);
        Path result = Files.write(scratch.resolve("ours"), ours);
        Path other = Files.write(scratch.resolve("theirs"), theirs);
        try {
            if (!Layout.isEntryPath(path)) {
                return PlainMerge.into(result, old, other, MergeDriver.SHORTEST_MARKER, environment)
                        ? Optional.of(Files.readAllBytes(result))
                        : Optional.empty();
            }
            boolean clean = new MergeDriver(old, result, other, path, MergeDriver.SHORTEST_MARKER)
                    .run(environment)
                    .isEmpty();
            byte[] merged = Files.readAllBytes(result);
            Reading reading = EntryReader.read(merged, path);
            boolean usable = clean
                    ? !(reading instanceof Reading.Unreadable)
                    : reading instanceof Reading.Disputed && !Arrays.equals(merged, ours);
            return usable ? Optional.of(merged) : Optional.empty();
        } catch (IOException notText) {
            return Optional.empty();
        }
    }
}
