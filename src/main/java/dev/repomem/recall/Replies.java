package dev.repomem.recall;

import dev.repomem.entry.Kind;
import dev.repomem.entry.Scope;
import dev.repomem.memory.Arguments;
import dev.repomem.memory.Found;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Opened;
import dev.repomem.memory.WideSearch;
import dev.repomem.store.Card;
import dev.repomem.system.Plural;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The replies of the tools that read, each at most one page long. */
public final class Replies {
    /** Of any tool's reply, in characters. */
    public static final int LONGEST = 8_000;

    public static final String NO_MATCH = "No entry matches. Try other words or fewer filters.";

    private final Memory memory;

    public Replies(Memory memory) {
        this.memory = memory;
    }

    public String get(Arguments arguments) throws IOException {
        Opened opened = memory.get(arguments);
        String text = EntryText.of(opened, memory.now());
        return new Pager<>(List.of(text), whole -> whole, whole -> whole).page(arguments, List.of());
    }

    public String search(Arguments arguments) throws IOException {
        if (arguments.word("project").filter(WideSearch.EVERY_PROJECT::equals).isPresent()) {
            return searchEveryProject(arguments);
        }
        Found found = memory.search(arguments);
        List<String> lines = new ArrayList<>();
        found.matches().forEach(match -> lines.add(of(match, found.library())));
        if (lines.isEmpty()) {
            lines.add(NO_MATCH);
        }
        lines.addAll(found.remarks());
        lines.addAll(Notices.of(memory, found.library()));
        return Pager.ofLines(lines, arguments, List.of());
    }

    public String readLite(Arguments arguments) throws IOException {
        Library library = memory.library();
        List<Card> members = LiteIndex.members(memory.select(arguments, library), library);
        List<String> head = new ArrayList<>(Notices.of(memory, library));
        if (arguments.flag("topics").orElse(false)) {
            List<LiteIndex.Topic> topics = LiteIndex.topics(members);
            head.add(Plural.of(topics.size(), "topic") + (topics.isEmpty() ? "." : ", with their numbers of entries:"));
            return Pager.ofLines(topics.stream().map(LiteIndex.Topic::shown).toList(), arguments, head);
        }
        head.add(Plural.of(members.size(), "entry") + (members.isEmpty() ? "." : ":"));
        List<Card> ordered = LiteIndex.ordered(members, memory);
        return new Pager<>(ordered, Card::path, card -> library.pointer(card).line() + "\n").page(arguments, head);
    }

    public String readAll(Arguments arguments) throws IOException {
        Library library = memory.library();
        List<String> head = new ArrayList<>(Notices.of(memory, library));
        List<Card> cards = library.cards().stream()
                .filter(card -> card.kind() != Kind.SESSION || card.scope() != Scope.LOCAL)
                .toList();
        head.add(Plural.of(cards.size(), "entry") + " in all, archived ones included.");
        if (cards.size() < library.cards().size()) {
            head.add("Left out: the journal's " + Plural.of(library.cards().size() - cards.size(), "record")
                    + ", which memory_search(kind=\"session\") lists.");
        }
        return new Pager<>(
                        cards,
                        card -> card.path() + memory.versionOf(card),
                        card -> memory.read(card, library)
                                .map(opened -> "\n" + EntryText.of(opened, memory.now()))
                                .orElse(""))
                .page(arguments, head);
    }

    /** Returns a hit's pointer, and below it the excerpt unless that only repeats the pointer. */
    public static String of(Found.Match match, Library library) {
        return withExcerpt(library.pointer(match.card()).line(), match.card(), match.excerpt());
    }

    static String withExcerpt(String pointer, Card card, String excerpt) {
        return card.headline().contains(excerpt) ? pointer : pointer + "\n  " + excerpt;
    }

    private String searchEveryProject(Arguments arguments) throws IOException {
        WideSearch.Answer answer = WideSearch.of(memory, arguments);
        List<String> lines = new ArrayList<>();
        answer.hits().forEach(hit -> lines.add(WideText.of(hit)));
        if (lines.isEmpty()) {
            lines.add(NO_MATCH);
        }
        lines.add(WideText.summary(
                answer, (id, project) -> "memory_get(id=\"" + id + "\", project=\"" + project + "\")"));
        lines.addAll(answer.remarks());
        return Pager.ofLines(lines, arguments, List.of());
    }
}
