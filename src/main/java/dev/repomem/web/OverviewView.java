package dev.repomem.web;

import dev.repomem.memory.Memory;
import dev.repomem.upkeep.Overview;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The memory in figures and two charts. */
final class OverviewView {
    private static final int TOPICS_MAPPED = 24;
    private static final int TOPICS_LISTED = 500;

    /** Labels are wide, so each map is laid out as if it were half as wide as it is drawn. */
    private static final double WIDE = 1.5;

    private static final double NARROW = 0.3;

    private final Memory memory;

    record Figure(String number, String label, String href) {}

    /** @param heat from 0 for no stale entry to 3 for half or more */
    record TopicRow(Link topic, String entries, String stale, int heat) {}

    record Tile(Treemap.Box box, TopicRow row) {}

    /** The style sheet shows the one whose shape suits the screen. */
    record TopicMap(String shape, List<Tile> tiles) {}

    OverviewView(Memory memory) {
        this.memory = memory;
    }

    Reply show() throws IOException {
        Overview overview = Overview.of(memory);
        List<Overview.Topic> topics = overview.topics();
        List<Overview.Topic> mapped = topics.subList(0, Math.min(topics.size(), TOPICS_MAPPED));

        List<String> remarks = new ArrayList<>();
        if (mapped.size() < topics.size()) {
            remarks.add(
                    "The map has the largest " + mapped.size() + " of " + Wording.count(topics.size(), "topic") + ".");
        }
        if (overview.untagged() > 0) {
            remarks.add(Wording.count(overview.untagged(), "entry") + " without a topic.");
        }
        return new Reply.Page(
                200,
                Tab.OVERVIEW,
                "Overview",
                "overview",
                Map.of(
                        "figures",
                        List.of(
                                new Figure(Wording.number(overview.active()), "Active entries", "./"),
                                new Figure(Wording.number(overview.stale()), "Stale", "./?status=stale"),
                                new Figure(Wording.number(overview.archived()), "Archived", "./?status=archived"),
                                new Figure(Wording.number(overview.sessions()), "Sessions", "./?kind=session")),
                        "hasTopics",
                        !topics.isEmpty(),
                        "maps",
                        List.of(
                                new TopicMap("wide", tiles(mapped, WIDE)),
                                new TopicMap("narrow", tiles(mapped, NARROW))),
                        "table",
                        topics.stream()
                                .limit(TOPICS_LISTED)
                                .map(OverviewView::rowOf)
                                .toList(),
                        "remarks",
                        remarks,
                        "chart",
                        overview.sessions() == 0 ? Optional.empty() : Optional.of(SessionChart.of(overview))));
    }

    private static List<Tile> tiles(List<Overview.Topic> topics, double aspect) {
        List<Treemap.Box> boxes =
                Treemap.of(topics.stream().map(Overview.Topic::entries).toList(), aspect);
        return IntStream.range(0, topics.size())
                .mapToObj(i -> new Tile(boxes.get(i), rowOf(topics.get(i))))
                .toList();
    }

    private static TopicRow rowOf(Overview.Topic topic) {
        double share = (double) topic.stale() / topic.entries();
        int heat = topic.stale() == 0 ? 0 : share < 0.2 ? 1 : share < 0.5 ? 2 : 3;
        return new TopicRow(
                Link.toTopic(topic.tag()),
                Wording.count(topic.entries(), "entry"),
                topic.stale() == 0 ? "" : Wording.number(topic.stale()),
                heat);
    }
}
