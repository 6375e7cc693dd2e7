package dev.repomem.yaml;

import org.jspecify.annotations.Nullable;

/** What an edit does at one place in a list or map. An index counts the members that the text has. */
sealed interface Step {
    record Keep(int index) implements Step {}

    record Drop(int index) implements Step {}

    /** Gives a member a new value; {@code before} is null if it is at its default now. */
    record Change(int index, String key, @Nullable Object before, Object after) implements Step {}

    /** Inserts a member, whose key is empty in a list. */
    record Add(String key, Object value) implements Step {}
}
