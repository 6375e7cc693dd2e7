package dev.repomem.memory;

import dev.repomem.store.Copy;
import dev.repomem.store.EntryFile;
import dev.repomem.store.Layout;
import java.util.Comparator;
import java.util.Optional;

/** A {@link Version} with its files, and so with their credentials. */
record Event(Version.Origin origin, FilePair files) {
    static final Comparator<Event> NEWEST_FIRST =
            Comparator.comparing((Event event) -> event.origin().order()).reversed();

    /** A deleted file counts as a removal, and any other copy as a change to the file given. */
    static Event of(Copy copy, Optional<EntryFile> base) {
        Optional<EntryFile> file = Optional.of(copy.file());
        return new Event(
                Version.Origin.of(copy),
                copy.kind() == Copy.Kind.DELETED ? new FilePair(file, Optional.empty()) : new FilePair(base, file));
    }

    EntryFile file() {
        return files.file();
    }

    boolean removes() {
        return files.after().isEmpty();
    }

    /** Tells whether the file is one entry, as a restore needs. */
    boolean isWhole() {
        return file().isReadable() && file().theirs().isEmpty();
    }

    Version shown(Layout layout) {
        return new Version(origin, files.change(layout));
    }
}
