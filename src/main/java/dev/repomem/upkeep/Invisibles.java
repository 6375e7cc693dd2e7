package dev.repomem.upkeep;

import dev.repomem.system.OneLine;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds characters that a reviewer cannot see and a model can, sparing those that honest writing needs. */
final class Invisibles {
    private static final int NON_JOINER = 0x200C;
    private static final int JOINER = 0x200D;
    private static final int EMOJI_STYLE = 0xFE0F;
    private static final int FIRST_JOINING_SCRIPT = 0x600;
    private static final int LAST_JOINING_SCRIPT = 0x18AF;

    /** The flags of England, Scotland and Wales are spelt in tag characters, and an ideograph may have one variant. */
    private static final Pattern HONEST = Pattern.compile(
            "\\x{1F3F4}\\x{E0067}\\x{E0062}[\\x{E0061}-\\x{E007A}]{3}\\x{E007F}|\\p{IsHan}[\\x{E0100}-\\x{E010F}]");

    private Invisibles() {}

    /** Returns the code points in their order, with repeats. */
    static List<Integer> in(String text) {
        if (text.chars().allMatch(c -> (c >= ' ' && c < 0x7F) || isLayout(c))) {
            return List.of();
        }
        int[] points = HONEST.matcher(text).replaceAll(" ").codePoints().toArray();
        List<Integer> found = new ArrayList<>();
        for (int i = 0; i < points.length; i++) {
            int before = i > 0 ? points[i - 1] : ' ';
            int after = i + 1 < points.length ? points[i + 1] : ' ';
            if (isSuspect(before, points[i], after)) {
                found.add(points[i]);
            }
        }
        return found;
    }

    private static boolean isSuspect(int before, int point, int after) {
        if (point == JOINER || point == NON_JOINER) {
            boolean inEmoji = point == JOINER && isEmoji(before) && isEmoji(after);
            return !inEmoji && !(before >= FIRST_JOINING_SCRIPT && before <= LAST_JOINING_SCRIPT);
        }
        // One selector picks a look; a run of them spells bytes.
        return (OneLine.isHidden(point) && !isLayout(point)) || (isSelector(point) && isSelector(before));
    }

    private static boolean isLayout(int point) {
        return point == '\n' || point == '\r' || point == '\t';
    }

    private static boolean isSelector(int point) {
        return point >= 0xFE00 && point <= EMOJI_STYLE;
    }

    /** By range, since Java 17 knows nothing of the newest ones. */
    private static boolean isEmoji(int point) {
        return point == EMOJI_STYLE || (point >= 0x2190 && point <= 0x2BFF) || (point >= 0x1F000 && point <= 0x1FAFF);
    }
}
