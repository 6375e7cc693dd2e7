package dev.repomem.hosting;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Where grants are kept. Thread-safe, and each call sees every change that any process has finished before it. */
interface Grants {
    /** Returns false, and changes nothing, if the name is taken. */
    boolean add(Grant grant) throws IOException;

    /** Returns false if there is none of that name. */
    boolean remove(String name) throws IOException;

    Optional<Grant> withHash(String hash) throws IOException;

    List<Grant> all() throws IOException;
}
