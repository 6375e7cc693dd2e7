package dev.repomem.recall;

import dev.repomem.entry.Kind;
import dev.repomem.entry.Scope;
import dev.repomem.memory.Arguments;
import dev.repomem.memory.Failure;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Opened;
import dev.repomem.memory.Projects;
import dev.repomem.store.Card;
import dev.repomem.system.OneLine;
import dev.repomem.system.Plural;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The reply of {@code memory_list_projects}: each project with its size and its entry of kind {@code project}. */
public final class ProjectsReply {
    private static final int STATE_LENGTH = 700;
    private static final int STATE_LINES = 12;
    private static final String HOW_TO_DESCRIBE =
            "A project's state (stack, focus, blockers, next steps) is its entry of"
                    + " kind \"project\". Give a name as the 'project' argument of any tool; memory_search takes \"*\" for all.";

    private ProjectsReply() {}

    public static String reply(Memory memory, Arguments arguments) throws IOException {
        Projects projects = memory.projects();
        List<Projects.Known> known = projects.list();
        if (known.isEmpty()) {
            return "No project is known yet. One becomes known by its first write, or by `repomem init`.";
        }
        return new Pager<>(known, Projects.Known::name, project -> "\n" + heading(project) + body(project, projects))
                .page(arguments, List.of(Plural.of(known.size(), "project") + ". " + HOW_TO_DESCRIBE));
    }

    private static String heading(Projects.Known project) {
        return "## " + OneLine.of(project.name())
                + project.folder()
                        .map(Path::toString)
                        .filter(folder -> !folder.equals(project.name()))
                        .map(folder -> " (" + OneLine.of(folder) + ")")
                        .orElse("")
                + "\n";
    }

    private static String body(Projects.Known project, Projects projects) {
        try {
            return projects.open(project, ProjectsReply::describe);
        } catch (IOException | RuntimeException e) {
            return "Cannot be opened: " + Failure.of(e).problem() + "\n";
        }
    }

    private static String describe(Memory memory) throws IOException {
        Library library = memory.library();
        List<Card> own = library.cards().stream()
                .filter(card -> card.scope() != Scope.GLOBAL)
                .toList();
        List<Card> active = LiteIndex.members(own, library);
        StringBuilder text = new StringBuilder(Plural.of(active.size(), "entry"));
        active.stream()
                .mapToLong(Card::created)
                .max()
                .ifPresent(newest -> text.append(", the newest from ")
                        .append(LocalDate.ofInstant(Instant.ofEpochSecond(newest), ZoneOffset.UTC)));
        Optional<Card> state = active.stream()
                .filter(card -> card.kind() == Kind.PROJECT)
                .max(Comparator.comparing(Card::pinned).thenComparingLong(Card::created));
        if (state.isEmpty()) {
            return text + ". None is of kind \"project\".\n";
        }
        text.append(".\n").append(library.pointer(state.get()).line()).append('\n');
        memory.read(state.get(), library).ifPresent(opened -> text.append(indented(opened)));
        return text.toString();
    }

    /** Indented, so that an entry's text cannot pass for another project's heading. */
    private static String indented(Opened opened) {
        String content = opened.entry().content();
        if (opened.card().headline().equals(OneLine.of(content))) {
            return "";
        }
        List<String> lines =
                content.lines().map(OneLine::of).filter(line -> !line.isEmpty()).toList();
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < lines.size(); i++) {
            int room = STATE_LENGTH - text.length();
            if (i == STATE_LINES || room < 2) {
                return text + "    …\n";
            }
            text.append("    ").append(OneLine.of(lines.get(i), room)).append('\n');
        }
        return text.toString();
    }
}
