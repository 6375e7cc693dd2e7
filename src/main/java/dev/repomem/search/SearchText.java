package dev.repomem.search;

import java.util.List;

/** What search knows of an entry. The summary and tags weigh more than the body, which excerpts are taken from. */
public record SearchText(String summary, List<String> tags, String body) {
    public SearchText {
        tags = List.copyOf(tags);
    }
}
