package dev.repomem.exchange;

import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A page such as MEMORY.md, split into the lines that only point to other notes and the rest.
 *
 * @param links the files pointed to, as written, each with its line
 * @param rest the text with those lines left blank
 */
record IndexPage(Map<String, Integer> links, String rest) {
    private static final Pattern LINK = Pattern.compile(
            " *+(?:(?:[-*+]|\\d++\\.) ++)?\\**+(?:\\[.{0,300}?\\]\\(<?([^()<>#:]{1,300}\\.md)>?(?:#[^)]*+)?\\)"
                    + "|`?([\\w./-]{1,300}(?:\\.md|/))`?\\**+(?= *+(?:[—–:]|- |$)))");

    /** On a page that is mostly prose, a line about a file that is not beside it is part of that prose. */
    static IndexPage of(Outline outline, Path folder) {
        Map<Integer, String> pointing = new HashMap<>();
        int prose = 0;
        for (int i = 0; i < outline.root().end; i++) {
            Matcher link = LINK.matcher(outline.line(i));
            if (!outline.isCode(i) && link.lookingAt()) {
                pointing.put(i, link.group(link.group(1) == null ? 2 : 1).replace("%20", " "));
            } else if (!outline.isFiller(i) && !outline.line(i).startsWith("#")) {
                prose++;
            }
        }
        Map<String, Integer> links = new LinkedHashMap<>();
        StringJoiner rest = new StringJoiner("\n");
        for (int i = 0; i < outline.root().end; i++) {
            String link = pointing.get(i);
            if (link != null
                    && (pointing.size() > prose
                            || (!link.contains("..") && new File(folder.toFile(), link).isFile()))) {
                links.putIfAbsent(link, i + 1);
                rest.add("");
            } else {
                rest.add(outline.line(i));
            }
        }
        return new IndexPage(links, rest.toString());
    }

    boolean holdsOnlyLinks() {
        return !links.isEmpty() && rest.lines().allMatch(line -> line.isBlank() || line.startsWith("#"));
    }
}
