package dev.repomem.journal;

import dev.repomem.anchor.Anchors;
import dev.repomem.entry.Pointer;
import dev.repomem.store.Card;
import dev.repomem.store.Layout;
import dev.repomem.system.OneLine;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;

/** Where work was done: its tags, and the folders of its files. A folder ends with a slash. */
final class Areas {
    private static final int MOST_FILES = 50;
    private static final int LONGEST_NAME = 200;

    /** Tags that tell what an entry is, not what it is about. */
    private static final Set<String> GENERAL_TAGS = Set.of("audit", "self-audit", "session", "journal");

    /** All kinds of work meet in these, so there each file is an area of its own. */
    private static final Set<String> GENERAL_FOLDERS =
            Set.of("src", "lib", "app", "source", "test", "tests", "spec", "__tests__", "doc", "docs");

    private Areas() {}

    static Set<String> of(Card card) {
        Set<String> areas = new LinkedHashSet<>();
        for (String tag : card.tags()) {
            if (!GENERAL_TAGS.contains(tag)) {
                areas.add(Pointer.shownTag(tag));
            }
        }
        for (String file : card.files().subList(0, Math.min(card.files().size(), MOST_FILES))) {
            String path = Anchors.plain(file);
            int slash = path.lastIndexOf('/');
            boolean isFolder = file.endsWith("/")
                    || (slash > 0 && path.indexOf('.', slash) < 0 && isGeneral(path.substring(0, slash)));
            String folder = isFolder ? path : path.substring(0, Math.max(0, slash));
            if (!folder.isEmpty() && !path.startsWith(Layout.MEMORY_FOLDER + "/") && !(isFolder && isGeneral(folder))) {
                areas.add(OneLine.of(isGeneral(folder) ? path : folder + "/", LONGEST_NAME));
            }
        }
        return areas;
    }

    /** Returns the word by which people call an area: a tag itself, or the last name in a path. */
    static String word(String area) {
        String path = area.endsWith("/") ? area.substring(0, area.length() - 1) : area;
        String name = path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
        int dot = name.indexOf('.', 1);
        return dot > 0 && path.indexOf('/') >= 0 ? name.substring(0, dot) : name;
    }

    /** Tells whether an area is, or lies in, the one that a caller named by a tag, a path or a folder's name. */
    static boolean isIn(String area, String named) {
        String path = Anchors.plain(named);
        return area.equalsIgnoreCase(path)
                || area.startsWith(path + "/")
                || word(area).equalsIgnoreCase(path);
    }

    private static boolean isGeneral(String folder) {
        return GENERAL_FOLDERS.contains(folder);
    }
}
