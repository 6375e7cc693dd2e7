package dev.repomem.recall;

import dev.repomem.memory.Archive;
import dev.repomem.memory.Arguments;
import dev.repomem.memory.Audience;
import dev.repomem.memory.Memory;
import dev.repomem.system.Plural;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The reply of {@code memory_archive_docs}. What was refused comes first, so that nobody removes a file that has no copy. */
public final class ArchiveReply {
    private static final int REFUSED_LENGTH = 3_500;
    private static final int KEPT_LENGTH = 3_000;

    private ArchiveReply() {}

    public static String reply(Memory memory, Arguments arguments) throws IOException {
        memory.place().requireProject();
        Archive.Report report = Archive.add(memory, arguments);
        List<String> refused = report.refused().stream()
                .map(file -> file.path() + ": " + file.why())
                .toList();
        boolean local = memory.audience() == Audience.LOCAL;
        if (report.kept().isEmpty()) {
            throw new UserError("Nothing was archived. " + String.join(". ", fitting(refused, REFUSED_LENGTH / 2)))
                    .withHint("Give text files that " + (local ? "git does not ignore" : "are committed")
                            + ", or their folder, from the repository's root.");
        }
        List<String> lines = new ArrayList<>();
        if (!refused.isEmpty()) {
            lines.add("Not archived, so keep "
                    + (refused.size() == 1 ? "this file:" : "these " + refused.size() + " files:"));
            lines.addAll(fitting(refused, REFUSED_LENGTH));
        }
        long known =
                report.kept().stream().filter(document -> !document.added()).count();
        lines.add("Archived " + Plural.of(report.kept().size(), "document")
                + (known == 0 ? ":" : ", of which the archive already had " + known + ":"));
        lines.addAll(fitting(
                report.kept().stream()
                        .map(document -> document.pointer().line())
                        .toList(),
                KEPT_LENGTH));
        report.receipt().ifPresent(receipt -> {
            lines.add(ChangeText.of(receipt.delivery(), memory.audience()));
            receipt.earlier().setAside().stream()
                    .limit(local ? 2 : 0)
                    .map(ChangeText::overtaken)
                    .forEach(lines::add);
        });
        lines.add("The originals stay; removing them is the user's decision. memory_search(archived=true) finds the"
                + " copies" + (local ? ", and `repomem restore ID` puts one back." : "."));
        return String.join("\n", lines);
    }

    private static List<String> fitting(List<String> lines, int room) {
        List<String> shown = new ArrayList<>();
        for (String line : lines) {
            room -= line.length() + 1;
            if (room < 0) {
                shown.add("And " + (lines.size() - shown.size()) + " more");
                break;
            }
            shown.add(line);
        }
        return shown;
    }
}
