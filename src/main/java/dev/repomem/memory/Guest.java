package dev.repomem.memory;

import dev.repomem.git.Person;
import java.nio.file.Path;

/**
 * A remote caller, as one project's memory needs to know them.
 *
 * @param author of the commits that their writes make
 * @param journal a folder of their own for this project, which need not exist
 * @param seesCredentials whether they may read, and so change, the entries that keep a credential
 */
public record Guest(Person author, Path journal, boolean seesCredentials, Projects projects) {}
