package dev.repomem.memory;

import dev.repomem.entry.Entry;
import dev.repomem.entry.Status;
import dev.repomem.git.Revisions;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Card;
import dev.repomem.store.EntryFile;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How the team's entries differ between two moments.
 *
 * @param from the older commit, or nothing in a repository without one
 * @param to the newer commit, or nothing for the entries as they are now
 * @param changes added first, then changed, archived and removed
 */
public record Comparison(Optional<String> from, Optional<String> to, List<EntryChange> changes) {
    private static final Pattern RANGE = Pattern.compile("(?s)(.*?)(\\.{2,3})(.*)");

    static Comparison of(StoreHistory history, Optional<String> range) throws IOException {
        Revisions revisions =
                history.past().revisions().orElseThrow(() -> new IOException("The repository has no objects folder"));
        if (range.isEmpty()) {
            return between(history, revisions, forkPoint(revisions), Optional.empty());
        }
        Matcher ends = RANGE.matcher(range.get());
        if (!ends.matches()) {
            return between(history, revisions, Optional.of(commit(revisions, range.get())), Optional.empty());
        }
        String left = commit(revisions, ends.group(1));
        String right = commit(revisions, ends.group(3));
        Optional<String> from = ends.group(2).equals("..") ? Optional.of(left) : revisions.mergeBase(left, right);
        if (from.isEmpty()) {
            throw new UserError("The two ends of the range have no commit in common")
                    .withHint(
                            "In a shallow clone, run `git fetch --unshallow`. Two dots compare the ends as they are.");
        }
        return between(history, revisions, from, Optional.of(right));
    }

    private static Comparison between(
            StoreHistory history, Revisions revisions, Optional<String> from, Optional<String> to) throws IOException {
        List<FilePair> pairs = to.isEmpty()
                ? history.since(from, path -> true)
                : history.pairs(revisions.between(from.orElseThrow(), to.get()), path -> true);
        List<EntryChange> changes = new ArrayList<>();
        pairs.forEach(pair -> changes.add(pair.change(history.layout())));
        changes.addAll(superseded(history, to, pairs));
        changes.sort(Comparator.comparing(EntryChange::action));
        return new Comparison(from, to, List.copyOf(changes));
    }

    /** An entry that another has come to supersede is archived, though its file is the same. */
    private static List<EntryChange> superseded(StoreHistory history, Optional<String> to, List<FilePair> pairs)
            throws IOException {
        Map<String, String> successors = new TreeMap<>();
        for (FilePair pair : pairs) {
            List<String> before = supersededBy(pair.before());
            supersededBy(pair.after()).stream()
                    .filter(id -> !before.contains(id))
                    .forEach(id -> successors.put(id, pair.id()));
        }
        pairs.forEach(pair -> successors.remove(pair.id()));
        List<EntryFile> files = new ArrayList<>();
        if (to.isPresent()) {
            for (String id : successors.keySet()) {
                history.filesAt(to.get(), id).stream()
                        .filter(file -> FilePair.idOf(file).equals(id))
                        .forEach(files::add);
            }
        } else {
            for (Card card : history.cards()) {
                if (successors.containsKey(card.id())) {
                    history.past().store().read(card).ifPresent(files::add);
                }
            }
        }
        List<EntryChange> changes = new ArrayList<>();
        for (EntryFile file : files) {
            if (file.isReadable() && file.entry().status() == Status.ACTIVE) {
                EntryChange same = new FilePair(Optional.of(file), Optional.of(file)).change(history.layout());
                String note = OneLine.of(Masks.hide(
                        "Superseded by " + successors.get(file.entry().id()) + "."));
                changes.add(new EntryChange(
                        EntryChange.Action.ARCHIVED,
                        same.id(),
                        same.headline(),
                        same.scope(),
                        same.path(),
                        same.version(),
                        List.of(),
                        List.of(note)));
            }
        }
        return changes;
    }

    private static List<String> supersededBy(Optional<EntryFile> file) {
        return file.filter(EntryFile::isReadable)
                .map(EntryFile::entry)
                .filter(entry -> entry.status() != Status.PROPOSED)
                .map(Entry::supersedes)
                .orElse(List.of());
    }

    /** Returns where this branch left the default branch, or HEAD if there is none. */
    private static Optional<String> forkPoint(Revisions revisions) throws IOException {
        Optional<String> head = revisions.commit("HEAD");
        Optional<String> base = revisions.defaultBranch();
        if (head.isEmpty() || base.isEmpty()) {
            return head;
        }
        return Optional.of(revisions
                .mergeBase(base.get(), head.get())
                .orElseThrow(
                        () -> new UserError("This branch and " + OneLine.of(base.get()) + " have no commit in common")
                                .withHint("In a shallow clone, run `git fetch --unshallow`; or give a range.")));
    }

    private static String commit(Revisions revisions, String name) throws IOException {
        return revisions
                .commit(name.isEmpty() ? "HEAD" : name)
                .orElseThrow(
                        () -> new UserError("'" + OneLine.of(Masks.hide(name), 100) + "' names no commit in this clone")
                                .withHint("Give a commit, A..B or A...B. In CI, fetch the base branch first."));
    }
}
