package dev.repomem.secrets;

/**
 * Where a credential stands in a text: the value alone, without its name or its quotes.
 *
 * @param kind a stable name such as {@code github-token} or {@code password}, which entry files store
 * @param start the offset of the value's first char
 * @param end the offset after its last char
 */
public record Finding(String kind, int start, int end) {}
