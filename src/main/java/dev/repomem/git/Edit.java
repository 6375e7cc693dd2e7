package dev.repomem.git;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One path of a request, as it is and as it is to be. Null stands for no file.
 *
 * @param filtered whether the blob differs from the content
 */
@SuppressWarnings("ArrayRecordComponent") // Edits are never compared.
record Edit(
        String path,
        byte @Nullable [] content,
        boolean filtered,
        @Nullable TreeEntry inHead,
        @Nullable TreeEntry inIndex,
        @Nullable TreeEntry wanted) {

    boolean changesHead() {
        return !Objects.equals(inHead, wanted);
    }

    boolean changesIndex() {
        return !Objects.equals(inIndex, wanted);
    }

    Edit withBlob(String id) {
        return new Edit(
                path,
                content,
                filtered,
                inHead,
                inIndex,
                new TreeEntry(Objects.requireNonNull(wanted).mode(), id));
    }
}
