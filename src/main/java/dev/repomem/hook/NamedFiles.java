package dev.repomem.hook;

import dev.repomem.system.Environment;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;

/** Finds the files that a tool call is about, where the host gives only text. */
final class NamedFiles {
    private static final List<String> PATCH_HEADINGS =
            List.of("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ");
    private static final Set<String> READERS = Set.of("cat", "sed", "head", "tail", "nl", "bat", "less");
    private static final int LONGEST_READ = 4_000;

    private NamedFiles() {}

    /** Returns the files that a patch in the format of {@code apply_patch} adds, changes, deletes or moves. */
    static List<String> inPatch(String text) {
        List<String> files = new ArrayList<>();
        int start = text.indexOf("*** Begin Patch");
        StringTokenizer lines = new StringTokenizer(start < 0 ? "" : text.substring(start), "\n");
        while (lines.hasMoreTokens()) {
            String line = lines.nextToken().strip();
            for (String heading : PATCH_HEADINGS) {
                if (line.startsWith(heading)) {
                    files.add(line.substring(heading.length()).strip());
                }
            }
        }
        return files;
    }

    /** Returns the existing files that a command prints. It is a guess, which misses a name with a space. */
    static List<String> readBy(String command, Environment there) {
        List<String> files = new ArrayList<>();
        StringTokenizer commands = new StringTokenizer(command.length() > LONGEST_READ ? "" : command, ";&|\n");
        while (commands.hasMoreTokens()) {
            StringTokenizer words = new StringTokenizer(commands.nextToken(), " \t'\"()");
            if (words.hasMoreTokens() && READERS.contains(words.nextToken())) {
                while (words.hasMoreTokens()) {
                    String word = words.nextToken();
                    if (Files.isRegularFile(there.resolve(word))) {
                        files.add(word);
                    }
                }
            }
        }
        return files;
    }
}
