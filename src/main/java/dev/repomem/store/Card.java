package dev.repomem.store;

import dev.repomem.entry.Entry;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Outcome;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Session;
import dev.repomem.entry.Severity;
import dev.repomem.entry.Status;
import dev.repomem.entry.Summaries;
import dev.repomem.secrets.Masks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * As much of an entry as listing, ordering and filtering need.
 *
 * @param version names the file's content
 * @param whole whether the headline is all of the entry
 * @param created in seconds since 1970; the file's own time if the entry gives none
 * @param seen the sketch of each of the files, or no items if none has one
 * @param status as the file has it, whether or not another entry supersedes this one
 * @param conflicted whether the file holds conflict markers; the card then shows our side
 * @param credential whether the entry holds one; the card itself never does
 * @param guards whether the entry has {@code on_commands} or {@code on_paths}
 * @param contentHash narrows the search for an entry with a given content
 */
public record Card(
        Scope scope,
        String path,
        String version,
        String id,
        String headline,
        boolean whole,
        Kind kind,
        List<String> tags,
        long created,
        List<String> files,
        List<String> seen,
        Severity severity,
        Status status,
        List<String> supersedes,
        boolean pinned,
        @Nullable Outcome outcome,
        boolean conflicted,
        boolean credential,
        boolean guards,
        int contentHash)
        implements Filed {

    static Card of(Scope scope, String path, String version, Entry stored, boolean conflicted, long modified) {
        Entry entry = Masks.hide(stored);
        Session session = entry.session();
        return new Card(
                scope,
                path,
                version,
                entry.id(),
                Masks.headline(entry),
                Summaries.isWhole(entry),
                entry.kind(),
                entry.tags(),
                entry.created() == null ? modified : entry.created().getEpochSecond(),
                entry.files().stream().map(anchor -> anchor.path()).toList(),
                entry.files().stream().allMatch(anchor -> anchor.seen().isEmpty())
                        ? List.of()
                        : entry.files().stream().map(anchor -> anchor.seen()).toList(),
                entry.severity(),
                entry.status(),
                entry.supersedes(),
                entry.pinned(),
                session == null ? null : session.outcome(),
                conflicted,
                !entry.secrets().isEmpty(),
                !entry.onCommands().isEmpty() || !entry.onPaths().isEmpty(),
                hashOf(entry.content()));
    }

    /** Returns the sketch of the file at a position, or the empty string. */
    public String seen(int position) {
        return seen.isEmpty() ? "" : seen.get(position);
    }

    /** Hashes masked content. */
    public static int hashOf(String content) {
        return content.strip().hashCode();
    }
}
