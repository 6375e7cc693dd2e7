package dev.repomem.web;

import dev.repomem.entry.Keyword;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Pointer;
import dev.repomem.entry.Scope;
import dev.repomem.memory.Found;
import dev.repomem.memory.Inventory;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.recall.LiteIndex;
import dev.repomem.recall.Notices;
import dev.repomem.store.Card;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The list of entries, with its search box and filters. */
final class BrowseView {
    private static final int PAGE_SIZE = 50;
    private static final int MOST_TOPICS = 500;

    private final Memory memory;

    BrowseView(Memory memory) {
        this.memory = memory;
    }

    Reply show(Form query) throws IOException {
        Inventory inventory = new Inventory(memory);
        Inventory.Selection selection = new Inventory.Selection(
                query.text("q"),
                query.text("topic"),
                query.keyword("kind", Kind.class),
                query.keyword("scope", Scope.class),
                query.keyword("status", Inventory.State.class).orElse(Inventory.State.ACTIVE));
        List<String> remarks = new ArrayList<>();
        List<Supplier<Row>> rows = new ArrayList<>();
        if (selection.state() == Inventory.State.DELETED) {
            inventory.deleted(selection).forEach(last -> rows.add(() -> Row.ofDeleted(last, memory.now())));
        } else {
            Found found = inventory.select(selection);
            found.matches()
                    .forEach(match -> rows.add(() -> Row.of(match.card(), match.excerpt(), inventory, memory.now())));
            remarks.addAll(rows.isEmpty() ? List.of() : found.remarks());
        }
        Slice<Supplier<Row>> slice = Slice.of(
                rows,
                PAGE_SIZE,
                query,
                page -> Link.to(
                        "./",
                        "q",
                        query.text("q"),
                        "topic",
                        query.text("topic"),
                        "kind",
                        query.text("kind"),
                        "scope",
                        query.text("scope"),
                        "status",
                        query.text("status"),
                        "page",
                        page));
        boolean narrowed = !selection.equals(
                new Inventory.Selection("", "", Optional.empty(), Optional.empty(), Inventory.State.ACTIVE));

        Map<String, Object> model = new HashMap<>();
        model.put("q", selection.query());
        model.put("topicOptions", topics(inventory, selection.tag()));
        model.put("kinds", Link.options(Keyword.words(Kind.class), query.text("kind")));
        model.put("scopes", Link.options(Keyword.words(Scope.class), query.text("scope")));
        model.put(
                "states",
                Link.options(
                        Keyword.words(Inventory.State.class), selection.state().word()));
        model.put("total", Wording.count(rows.size(), "entry"));
        model.put("order", orderOf(selection));
        model.put("rows", slice.items().stream().map(Supplier::get).toList());
        model.put("any", !rows.isEmpty());
        model.put("slice", slice);
        model.put("narrowed", narrowed);
        model.put("blank", !narrowed && inventory.library().cards().isEmpty());
        model.put("outside", memory.place() instanceof Place.Outside);
        model.put("remarks", remarks);
        model.put("warnings", Notices.of(memory, inventory.library()));
        return new Reply.Page(200, Tab.BROWSE, "Entries", "browse", model);
    }

    private static String orderOf(Inventory.Selection selection) {
        if (selection.state() == Inventory.State.DELETED) {
            return "newest first";
        }
        return selection.query().isBlank() ? "pinned and newest first" : "best match first";
    }

    private static List<Link> topics(Inventory inventory, String chosen) {
        List<Card> cards = inventory.library().cards();
        return Stream.concat(
                        LiteIndex.topics(cards).stream().limit(MOST_TOPICS).map(LiteIndex.Topic::tag),
                        Stream.of(chosen))
                .filter(tag -> !tag.isEmpty())
                .distinct()
                .sorted()
                .map(tag -> new Link(Pointer.shownTag(tag), tag, tag.equals(chosen)))
                .toList();
    }
}
