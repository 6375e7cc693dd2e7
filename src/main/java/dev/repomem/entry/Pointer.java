package dev.repomem.entry;

import dev.repomem.system.OneLine;
import java.util.List;

/**
 * The line by which every reply and hook names an entry.
 *
 * @param whole whether the headline is all of the entry, so that there is nothing to open
 * @param headline one harmless line, from {@link Summaries#headline}
 */
public record Pointer(String id, boolean whole, String headline, List<String> tags, List<String> remarks) {
    private static final int ID_LENGTH = 120;
    private static final int TAG_LENGTH = 40;
    private static final int TAGS_SHOWN = 8;

    public String line() {
        StringBuilder line = new StringBuilder(whole ? "- [= " : "- [→ ")
                .append(OneLine.of(id, ID_LENGTH))
                .append("] ")
                .append(headline);
        for (int i = 0; i < Math.min(tags.size(), TAGS_SHOWN); i++) {
            line.append(i == 0 ? " [" : ", ").append(shownTag(tags.get(i)));
        }
        if (!tags.isEmpty()) {
            line.append(tags.size() > TAGS_SHOWN ? ", …]" : "]");
        }
        for (String remark : remarks) {
            line.append(" (").append(remark).append(')');
        }
        return line.toString();
    }

    public static String shownTag(String tag) {
        return OneLine.of(tag, TAG_LENGTH);
    }
}
