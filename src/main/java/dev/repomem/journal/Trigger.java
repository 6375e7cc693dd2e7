package dev.repomem.journal;

import java.util.List;

/**
 * A reason for a self-audit. Each text is one harmless line.
 *
 * @param key the same for as long as the reason stands, however much evidence is added
 * @param tag the tag by which an audit answers it
 * @param evidence newest first
 */
public record Trigger(String key, String title, String tag, List<String> evidence) {}
