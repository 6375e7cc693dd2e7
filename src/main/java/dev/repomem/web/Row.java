package dev.repomem.web;

import dev.repomem.entry.Outcome;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Severity;
import dev.repomem.memory.EntryChange;
import dev.repomem.memory.Inventory;
import dev.repomem.memory.Library;
import dev.repomem.memory.Version;
import dev.repomem.store.Card;
import dev.repomem.system.OneLine;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An entry in a list, or at the head of its own page. */
record Row(
        String href,
        String id,
        String headline,
        String excerpt,
        String kind,
        List<Link> topics,
        List<Badge> badges,
        Optional<Wording.When> when) {
    private static final int TOPICS_SHOWN = 8;

    /** @param tone a class of the style sheet */
    record Badge(String label, String tone) {}

    static Row of(Card card, String excerpt, Inventory inventory, Instant now) {
        return new Row(
                Link.toEntry(inventory.reference(card)),
                OneLine.of(card.id(), 40),
                card.headline(),
                card.headline().contains(excerpt) ? "" : excerpt,
                Wording.capital(card.kind().word()),
                card.tags().stream().limit(TOPICS_SHOWN).map(Link::toTopic).toList(),
                badgesOf(card, inventory.library()),
                Optional.of(Wording.when(Instant.ofEpochSecond(card.created()), now)));
    }

    static Row ofDeleted(Version last, Instant now) {
        EntryChange gone = last.change();
        List<Badge> badges = new ArrayList<>(List.of(new Badge("deleted", "plain")));
        if (gone.scope() != Scope.PROJECT) {
            badges.add(new Badge(gone.scope().word(), "plain"));
        }
        return new Row(
                Link.toEntry(gone.id()),
                OneLine.of(gone.id(), 40),
                gone.headline(),
                "",
                "",
                List.of(),
                badges,
                last.origin().time().map(time -> Wording.when(time, now)));
    }

    private static List<Badge> badgesOf(Card card, Library library) {
        List<Badge> badges = new ArrayList<>();
        if (card.pinned()) {
            badges.add(new Badge("pinned", "accent"));
        }
        if (card.severity() != Severity.INFO) {
            badges.add(new Badge(card.severity().word(), card.severity() == Severity.CRITICAL ? "bad" : "warn"));
        }
        if (card.outcome() != null) {
            badges.add(new Badge(card.outcome().word(), card.outcome() == Outcome.FAILED ? "bad" : "plain"));
        }
        for (String remark : library.pointer(card).remarks()) {
            boolean stale = remark.startsWith("stale");
            badges.add(
                    new Badge(stale ? "stale" : remark, stale ? "warn" : remark.equals("disputed") ? "bad" : "plain"));
        }
        return badges;
    }
}
