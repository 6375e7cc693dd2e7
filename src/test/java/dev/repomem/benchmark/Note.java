package dev.repomem.benchmark;

import java.util.List;

/**
 * What every tool is given to remember.
 *
 * @param query words that stand together in the content, so that even a search for a substring finds the note
 */
record Note(String summary, String content, List<String> tags, List<String> files, String query) {}
