package dev.repomem.setup;

import dev.repomem.git.LineDiff;
import dev.repomem.system.OneLine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Shows a change to a settings file with none of the text around it, since that may hold another server's key. */
final class Preview {
    private Preview() {}

    /** Returns lines that begin with {@code -} or {@code +}. */
    static List<String> of(String before, String after) {
        List<String> lines = new ArrayList<>();
        for (LineDiff.Hunk hunk : LineDiff.between(before, after)) {
            String old = String.join("\n", hunk.removed());
            String now = String.join("\n", hunk.added());
            int start = Arrays.mismatch(old.toCharArray(), now.toCharArray());
            if (start < 0) {
                continue;
            }
            int end = 0;
            while (start + end < Math.min(old.length(), now.length())
                    && old.charAt(old.length() - end - 1) == now.charAt(now.length() - end - 1)) {
                end++;
            }
            add("- ", old.substring(start, old.length() - end), lines);
            add("+ ", now.substring(start, now.length() - end), lines);
        }
        return lines;
    }

    private static void add(String sign, String text, List<String> lines) {
        for (String line : text.lines().toList()) {
            if (!line.isBlank() && !line.equals(",")) {
                lines.add(sign + " ".repeat(line.length() - line.stripLeading().length()) + OneLine.of(line));
            }
        }
    }
}
