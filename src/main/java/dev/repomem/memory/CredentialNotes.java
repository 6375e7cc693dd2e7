package dev.repomem.memory;

import dev.repomem.entry.Scope;
import dev.repomem.secrets.Ruling;
import dev.repomem.secrets.Verdict;
import java.util.ArrayList;
import java.util.List;

/** Tells a caller what became of its credentials. Agents read this, so it never says how to overrule the gate. */
final class CredentialNotes {
    private CredentialNotes() {}

    static List<String> of(Ruling ruling, Scope scope, Audience audience) {
        List<String> notes =
                audience == Audience.LOCAL ? forLocalCaller(ruling, scope) : forRemoteCaller(ruling, scope);
        if (!ruling.removed().isEmpty()) {
            notes.addAll(ofRemoval(scope));
        }
        return notes;
    }

    static List<String> ofRemoval(Scope scope) {
        return scope == Scope.LOCAL
                ? List.of()
                : List.of(
                        "Git history still holds the credential that this entry had, if it was ever committed. It should be rotated.");
    }

    private static List<String> forLocalCaller(Ruling ruling, Scope scope) {
        List<String> notes = new ArrayList<>();
        String why = ruling.verdict().map(Verdict::reason).orElse("");
        if (!ruling.redacted().isEmpty()) {
            notes.add("Credential not kept (" + String.join(", ", ruling.redacted()) + "): " + why
                    + ". The value is replaced by [redacted: …], and the rest is saved. To keep it on this machine"
                    + " only, write it again " + (scope == Scope.LOCAL ? "as a note " : "")
                    + "with scope=\"local\"; or save where it can be found.");
        }
        if (!ruling.kept().isEmpty()) {
            notes.add("Credential kept (" + String.join(", ", ruling.kept()) + "): " + why + ". "
                    + (scope == Scope.LOCAL
                            ? "It stays in this clone"
                            : "Everyone who can read the repository can read it, in its history for good")
                    + ". Only memory_get shows the value.");
        }
        return notes;
    }

    /** The verdict's own reason names the server's remotes, which may be folders of its machine. */
    private static List<String> forRemoteCaller(Ruling ruling, Scope scope) {
        List<String> notes = new ArrayList<>();
        if (!ruling.redacted().isEmpty()) {
            notes.add(
                    "Credential not kept (" + String.join(", ", ruling.redacted()) + "): "
                            + (scope == Scope.LOCAL
                                    ? "the journal never holds one"
                                    : "the repository is not known to be private")
                            + ". The value is replaced by [redacted: …], and the rest is saved. Save where it can be found instead.");
        }
        if (!ruling.kept().isEmpty()) {
            notes.add("Credential kept (" + String.join(", ", ruling.kept())
                    + "): the repository is private. Everyone who can"
                    + " read it can read the value, in its history for good. Here only a token that may read credentials"
                    + " can see the value or change the entry.");
        }
        return notes;
    }
}
