package dev.repomem.web;

import dev.repomem.entry.Pointer;
import dev.repomem.memory.Inventory;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Opened;
import dev.repomem.recall.ReviewReply;
import dev.repomem.system.OneLine;
import dev.repomem.upkeep.Concern;
import dev.repomem.upkeep.Remedy;
import dev.repomem.upkeep.Review;
import dev.repomem.upkeep.ReviewItem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The upkeep queue. */
final class ReviewView {
    private static final int PAGE_SIZE = 20;

    private final Memory memory;

    /** @param instead where to go to follow the advice */
    record Item(
            String key,
            String concern,
            String tone,
            String reason,
            List<Subject> subjects,
            Optional<Sides> sides,
            List<Passage> passages,
            String action,
            String advice,
            Optional<Link> instead) {}

    /** An entry that an item is about. One of another project has no address. */
    record Subject(String headline, String href, List<String> remarks) {}

    record Filter(String label, String count, String href, boolean current) {}

    ReviewView(Memory memory) {
        this.memory = memory;
    }

    Reply show(Form query) throws IOException {
        Review review = Review.of(memory);
        Inventory inventory = new Inventory(memory);
        Optional<Concern> chosen = query.keyword("concern", Concern.class)
                .filter(concern -> !of(review, concern).isEmpty());
        String word = chosen.map(Concern::word).orElse("");
        Slice<ReviewItem> slice = Slice.of(
                chosen.map(concern -> of(review, concern)).orElse(review.items()),
                PAGE_SIZE,
                query,
                page -> Link.to("review", "concern", word, "page", page));
        List<Filter> filters = new ArrayList<>(
                List.of(new Filter("All", Wording.number(review.items().size()), "review", chosen.isEmpty())));
        for (Concern concern : Concern.values()) {
            int count = of(review, concern).size();
            if (count > 0) {
                filters.add(new Filter(
                        titleOf(concern),
                        Wording.number(count),
                        Link.to("review", "concern", concern.word()),
                        concern.word().equals(word)));
            }
        }
        List<Item> items = new ArrayList<>();
        for (ReviewItem item : slice.items()) {
            items.add(itemOf(item, inventory));
        }
        return new Reply.Page(
                200,
                Tab.REVIEW,
                "Review",
                "review",
                Map.of(
                        "any",
                        !items.isEmpty(),
                        "filters",
                        filters,
                        "queue",
                        items,
                        "slice",
                        slice,
                        "chosen",
                        word,
                        "page",
                        query.text("page"),
                        "warnings",
                        ReviewReply.notices(review, memory)));
    }

    private static Item itemOf(ReviewItem item, Inventory inventory) throws IOException {
        Concern concern = item.concern();
        List<Subject> subjects = new ArrayList<>();
        List<Opened> entries = new ArrayList<>();
        for (Pointer pointer : item.entries()) {
            boolean first = subjects.isEmpty();
            String reference = first && item.remedy() instanceof Remedy.Update update ? update.id() : pointer.id();
            boolean here = first || concern != Concern.RECURRING;
            if (here) {
                inventory.open(reference).ifPresent(entries::add);
            }
            subjects.add(new Subject(
                    pointer.headline(),
                    here ? Link.toEntry(reference) : "",
                    pointer.remarks().stream()
                            .filter(remark -> !remark.startsWith(concern.word()))
                            .toList()));
        }
        Optional<Opened> first = entries.stream().findFirst();
        Optional<Sides> merge =
                first.flatMap(opened -> opened.theirs().map(theirs -> Sides.ofDispute(opened.entry(), theirs)));
        Optional<Sides> pair = entries.size() == 2
                ? Optional.of(Sides.of(
                        textsOf("First", entries.get(0), inventory), textsOf("Second", entries.get(1), inventory)))
                : Optional.empty();
        Optional<Sides> sides = merge.or(() -> pair);
        return new Item(
                item.key(),
                titleOf(concern),
                concern == Concern.DISPUTED || concern == Concern.VANISHED
                        ? "bad"
                        : concern == Concern.STALE ? "warn" : "accent",
                merge.isPresent() ? "A merge left two versions." : item.reason(),
                pair.isPresent() ? subjects.subList(0, 1) : subjects,
                sides,
                sides.isPresent() ? List.of() : passagesOf(item, first),
                // The rest of it is a caution for agents.
                item.remedy() instanceof Remedy.AddRule
                        ? item.proposal()
                        : item.proposal().replaceFirst(", if .*", ""),
                adviceOn(item, merge.isPresent()),
                first.map(opened -> instead(concern, entries, inventory)));
    }

    private static Link instead(Concern concern, List<Opened> entries, Inventory inventory) {
        if (concern == Concern.DUPLICATE && entries.size() == 2) {
            return new Link(
                    "Edit the second",
                    Link.to("edit", "id", inventory.reference(entries.get(1).card())));
        }
        String reference = inventory.reference(entries.get(0).card());
        return entries.get(0).theirs().isPresent()
                ? new Link("Edit", Link.to("edit", "id", reference))
                : new Link("Open", Link.toEntry(reference));
    }

    /** Nobody should accept or confirm what they have not seen, so these show every field as it is written. */
    private static List<Passage> passagesOf(ReviewItem item, Optional<Opened> entry) {
        List<Passage> passages = new ArrayList<>();
        if (item.remedy() instanceof Remedy.AddRule rule) {
            passages.add(Passage.of("The line to add", rule.line()));
        } else if (entry.isPresent() && item.concern() != Concern.SURPLUS) {
            FieldTexts.all(entry.get().entry()).forEach((field, text) -> {
                if (!Set.of("summary", "layer", "kind", "tags", "status").contains(field)) {
                    passages.add(Passage.of(Wording.label(field), text));
                }
            });
        }
        return passages;
    }

    /** Where the core's advice is about a tool call, this says what to do on the page. */
    private static String adviceOn(ReviewItem item, boolean merge) {
        if (merge) {
            return "To keep theirs, or some of each, edit it.";
        }
        return item.concern() == Concern.STALE ? "If it no longer holds, edit or archive it." : item.otherwise();
    }

    private static Sides.Texts textsOf(String position, Opened opened, Inventory inventory) {
        return new Sides.Texts(
                position + ": " + OneLine.of(opened.card().id(), 40),
                Link.toEntry(inventory.reference(opened.card())),
                FieldTexts.all(opened.entry()));
    }

    private static List<ReviewItem> of(Review review, Concern concern) {
        return review.items().stream().filter(item -> item.concern() == concern).toList();
    }

    private static String titleOf(Concern concern) {
        return Wording.capital(ReviewReply.title(concern));
    }
}
