package dev.repomem.recall;

import dev.repomem.memory.Arguments;
import dev.repomem.memory.Memory;
import dev.repomem.upkeep.Concern;
import dev.repomem.upkeep.Review;
import dev.repomem.upkeep.ReviewItem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A review as text: the reply of {@code memory_review}, and the parts that {@code repomem review} shares with it. */
public final class ReviewReply {
    private ReviewReply() {}

    public static String reply(Memory memory, Arguments arguments) throws IOException {
        Review review = Review.of(memory);
        List<String> head = new ArrayList<>(List.of(headline(review)));
        head.addAll(notices(review, memory));
        return new Pager<>(review.items(), ReviewItem::key, item -> "\n" + of(item, RemedyText.call(item.remedy())))
                .page(arguments, head);
    }

    /** Counts the items by concern. */
    public static String headline(Review review) {
        if (review.items().isEmpty()) {
            return "Nothing needs attention.";
        }
        Map<Concern, Integer> counts = new EnumMap<>(Concern.class);
        review.items().forEach(item -> counts.merge(item.concern(), 1, Integer::sum));
        return counts.entrySet().stream()
                .map(count -> count.getValue() + " " + title(count.getKey()))
                .collect(Collectors.joining(", ", "To review: ", ". Nothing was changed."));
    }

    /** Says what the review could not look at. */
    public static List<String> notices(Review review, Memory memory) throws IOException {
        return Stream.concat(Notices.of(memory, memory.library()).stream(), review.notices().stream())
                .toList();
    }

    /** Returns an item's lines, each with its line break. */
    public static String of(ReviewItem item, String call) {
        String title = title(item.concern());
        List<String> lines = new ArrayList<>();
        lines.add(Character.toUpperCase(title.charAt(0)) + title.substring(1) + ": " + item.reason());
        item.entries().forEach(pointer -> lines.add(pointer.line()));
        if (!item.text().isEmpty()) {
            lines.add("  It says: " + item.text());
        }
        lines.add("  " + item.proposal() + ": " + call);
        if (!item.otherwise().isEmpty()) {
            lines.add("  " + item.otherwise());
        }
        return String.join("\n", lines) + "\n";
    }

    /** Names a concern in a few words. */
    public static String title(Concern concern) {
        return switch (concern) {
            case SURPLUS -> "ready to archive";
            case RULE -> "worth making a rule";
            case RECURRING -> "worth making global";
            default -> concern.word();
        };
    }
}
