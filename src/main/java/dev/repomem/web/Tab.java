package dev.repomem.web;

/** A part of the page. */
enum Tab {
    BROWSE("Browse", "./"),
    AGENT("Agent’s view", "agent"),
    REVIEW("Review", "review"),
    OVERVIEW("Overview", "overview");

    final String label;
    final String href;

    Tab(String label, String href) {
        this.label = label;
        this.href = href;
    }
}
