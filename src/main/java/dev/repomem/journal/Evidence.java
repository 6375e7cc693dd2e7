package dev.repomem.journal;

import dev.repomem.entry.Kind;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Status;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.store.Card;
import dev.repomem.system.CacheFile;
import dev.repomem.system.Wire;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The newest sessions, audits and solutions, each oldest first. Their number is bounded, and a file is read only once
 * for each of its versions, so a long journal costs little more than a short one.
 */
record Evidence(List<Exhibit> sessions, List<Exhibit> audits, List<Exhibit> solutions) {
    private static final int MOST_SESSIONS = 300;
    private static final int MOST_OLDER_FAILURES = 200;
    private static final int MOST_AUDITS = 50;
    private static final int MOST_SOLUTIONS = 300;

    /** Takes the time, in seconds since 1970, of the oldest session that counts. */
    static Evidence of(Memory memory, Library library, long oldest) throws IOException {
        List<Card> sessions = new ArrayList<>();
        List<Card> audits = new ArrayList<>();
        List<Card> solutions = new ArrayList<>();
        for (Card card : library.cards()) {
            Kind kind = card.kind();
            if (kind == Kind.AUDIT && card.status() != Status.PROPOSED) {
                audits.add(card);
            } else if (kind == Kind.SESSION && card.scope() == Scope.LOCAL && card.created() >= oldest) {
                sessions.add(card);
            } else if (kind == Kind.SOLUTION || kind == Kind.LESSON) {
                solutions.add(card);
            }
        }
        Reader reader = new Reader(memory, library);
        List<Card> byAge = newestActive(sessions, library, Integer.MAX_VALUE);
        List<Card> chosen = new ArrayList<>(byAge.subList(0, Math.min(byAge.size(), MOST_SESSIONS)));
        byAge.stream()
                .skip(MOST_SESSIONS)
                .filter(Exhibit::wentBadly)
                .limit(MOST_OLDER_FAILURES)
                .forEach(chosen::add);
        List<Exhibit> read = reader.read(chosen);
        boolean anyErrors =
                read.stream().anyMatch(session -> !session.gist().faults().isEmpty());
        Evidence evidence = new Evidence(
                read,
                reader.read(newest(audits.stream(), MOST_AUDITS)),
                reader.read(anyErrors ? newestActive(solutions, library, MOST_SOLUTIONS) : List.of()));
        reader.save();
        return evidence;
    }

    private static List<Card> newestActive(List<Card> cards, Library library, int most) {
        return newest(cards.stream().filter(card -> library.status(card) == Status.ACTIVE), most);
    }

    private static List<Card> newest(Stream<Card> cards, int most) {
        return cards.sorted((a, b) -> Long.compare(b.created(), a.created()))
                .limit(most)
                .toList();
    }

    /** Makes exhibits, from the gists of the last run where it can. */
    private static final class Reader {
        private final Memory memory;
        private final Library library;
        private final CacheFile cache;
        private final Map<String, Gist> known = new HashMap<>();
        private final Map<String, Gist> used = new LinkedHashMap<>();

        Reader(Memory memory, Library library) {
            this.memory = memory;
            this.library = library;
            // Raise the number whenever the layout changes, or the way in which a gist is made.
            this.cache = new CacheFile(memory.journalCache().resolve("gists"), "gists 3");
            try {
                Wire.Reader in = cache.open();
                for (long left = in.number(); left > 0; left--) {
                    known.put(in.text(), Gist.readFrom(in));
                }
            } catch (IOException absentOrDamaged) {
                // The files are read again.
            }
        }

        List<Exhibit> read(List<Card> cards) throws IOException {
            List<Exhibit> exhibits = new ArrayList<>();
            for (Card card : cards) {
                Gist gist = known.get(card.version());
                if (gist == null) {
                    gist = memory.read(card, library)
                            .map(opened -> Gist.of(opened.entry()))
                            .orElse(null);
                }
                if (gist != null) {
                    used.put(card.version(), gist);
                    Path file = memory.storeOf(card).layout().root().resolve(card.path());
                    exhibits.add(new Exhibit(
                            card, gist, Areas.of(card), file.toFile().lastModified()));
                }
            }
            exhibits.sort(Exhibit.OLDEST_FIRST);
            return exhibits;
        }

        void save() {
            if (!known.keySet().equals(used.keySet())) {
                Wire.Writer out = cache.draft().number(used.size());
                used.forEach((version, gist) -> gist.writeTo(out.text(version)));
                cache.save(out);
            }
        }
    }
}
