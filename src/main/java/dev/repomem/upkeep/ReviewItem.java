package dev.repomem.upkeep;

import dev.repomem.entry.Pointer;
import java.util.List;

/**
 * One thing that needs attention. Its texts are harmless lines without credentials.
 *
 * @param key names the item for {@link Review#resolve}, and changes when its entries' files or its remedy do
 * @param entries first the one that the remedy is about
 * @param text what a person must see before deciding, beyond the pointers; often nothing
 * @param proposal what the remedy does, as a short imperative
 * @param otherwise a sentence on what to do instead if the remedy is not wanted, or nothing
 */
public record ReviewItem(
        String key,
        Concern concern,
        List<Pointer> entries,
        String reason,
        String text,
        String proposal,
        Remedy remedy,
        String otherwise) {}
