package dev.repomem.upkeep;

import dev.repomem.anchor.Anchors;
import dev.repomem.anchor.Drift;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Status;
import dev.repomem.git.Base;
import dev.repomem.memory.Library;
import dev.repomem.store.Card;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/** Picks the staleness that one branch has caused, so that its author is not asked about everybody else's. */
final class BranchDrift {
    private final Base base;
    private final Library library;
    private final Path root;
    private final NavigableSet<String> changed;

    BranchDrift(Base base, Library library, Path root) {
        this.base = base;
        this.library = library;
        this.root = root;
        this.changed = new TreeSet<>(base.changedPaths());
    }

    List<Drift> of(Card card) throws IOException {
        if (library.status(card) != Status.ACTIVE || card.kind() == Kind.SESSION) {
            return List.of();
        }
        List<Drift> drifts = library.drifts(card);
        List<Drift> caused = new ArrayList<>();
        for (int i = 0; i < card.files().size(); i++) {
            String path = Anchors.plain(card.files().get(i));
            Optional<Drift> drift =
                    drifts.stream().filter(one -> one.path().equals(path)).findFirst();
            String now = drift.map(Drift::now).orElse(path);
            if (!isTouched(path) && !isTouched(now)) {
                continue;
            }
            Optional<Drift> stale = drift.filter(Drift::isStale);
            if (stale.isPresent()) {
                if (stale.get().state() != Drift.State.CHANGED || isNews(card, card.seen(i), path, now)) {
                    caused.add(stale.get());
                }
            } else if (card.seen(i).isEmpty() && !changed.contains(card.path())) {
                // A bare path has no sketch, so the base's text stands in for what the entry knew.
                Anchors.rewrite(root, path, now, seenAtBase(path, now)).ifPresent(caused::add);
            }
        }
        return caused;
    }

    /** An entry that was stale before is named again only if the branch changes it, or rewrites the file once more. */
    private boolean isNews(Card card, String seen, String path, String now) throws IOException {
        String before = seenAtBase(path, now);
        return changed.contains(card.path())
                || !Anchors.isRewrite(seen, before)
                || Anchors.rewrite(root, path, now, before).isPresent();
    }

    private String seenAtBase(String path, String now) throws IOException {
        Optional<byte[]> text = base.file(now);
        return (text.isPresent() ? text : base.file(path)).map(Anchors::seen).orElse("");
    }

    private boolean isTouched(String path) {
        String below = changed.ceiling(path + "/");
        return changed.contains(path) || (below != null && below.startsWith(path + "/"));
    }
}
