package dev.repomem.benchmark;

import dev.repomem.search.SearchText;
import dev.repomem.search.Searchable;
import java.util.Optional;

/** An entry as the search index is given it. */
record Text(String key, SearchText content) implements Searchable {
    @Override
    public Optional<SearchText> text() {
        return Optional.of(content);
    }
}
