package dev.repomem.exchange;

import dev.repomem.entry.Entry;
import dev.repomem.entry.Scope;
import java.util.List;

/**
 * One memory as a reader found it.
 *
 * @param line where it starts, or 0 if it is the whole file
 * @param tags as the source spells them
 * @param scope where it belongs unless the person says otherwise; a personal note is local
 * @param exported whether it was one of our entries
 */
record Note(Source source, Format format, int line, Entry entry, List<String> tags, Scope scope, boolean exported) {}
