package dev.repomem.journal;

import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.system.CacheFile;
import dev.repomem.system.Wire;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The times that the user said that something is still broken. They are noted at once, before a session has a record. */
public final class Complaints {
    /** Further on, a prompt is more likely a pasted log than the user's own words. */
    private static final int CHARACTERS_READ = 400;

    private static final int MOST_KEPT = 20;
    private static final long COPY_SECONDS = 10;

    private static final List<String> PHRASES =
            List.of(("still broken|still not work|still not fixed|still doesn't work"
                            + "|still does not work|still don't work|still isn't work|still isn't fixed|still is not work"
                            + "|still won't|still fail|still crash|still breaks|still happening|still happens|still wrong"
                            + "|still erroring|still throws|still throwing|still hangs|still no luck|still the same error"
                            + "|still the same problem|still the same issue|still getting the|still getting an error"
                            + "|still get the same|still get the error|still seeing the|still see the error|still can't"
                            + "|still cannot|same error again|same problem again|same issue again|same error as before"
                            + "|broken again|failing again|didn't fix|did not fix|that didn't work|that did not work"
                            + "|haven't fixed|it's not fixed|it is not fixed|bug is still there|error is still there"
                            + "|problem is still there|issue is still there|bug persists|error persists|problem persists"
                            + "|issue persists|still not passing|still getting errors|still getting that error"
                            + "|still have the same|still having the same|still shows the error")
                    .replace("'", "")
                    .split("\\|", -1));

    /** After one of these in its sentence, a phrase supposes or asks. */
    private static final List<String> DOUBTS =
            List.of(" if ", " whether ", " unless ", " in case ", " sure ", " ensure ", " should ", " must ");

    private static final List<String> QUESTIONS = List.of(" is ", " are ", " does ", " do ", " which ");

    private Complaints() {}

    /** The session, the origin and the prompt are kept as hashes, and of the user's words only a phrase of our own list. */
    record Complaint(long time, int session, int origin, int prompt, String words) {}

    /** Notes a prompt if it is a complaint, unless a second host's settings report the same one. */
    public static void note(String prompt, String session, String origin, Memory memory) {
        String phrase = phraseIn(prompt);
        if (phrase.isEmpty() || !(memory.place() instanceof Place.Project)) {
            return;
        }
        long now = memory.now().getEpochSecond();
        boolean recorded = memory.settings().upkeep().journal();
        List<Complaint> all = new ArrayList<>();
        for (Complaint before : noted(memory)) {
            boolean sameSession = before.session() == session.hashCode();
            if (sameSession
                    && before.prompt() == prompt.hashCode()
                    && before.origin() != origin.hashCode()
                    && now - before.time() < COPY_SECONDS) {
                return;
            }
            if (recorded || sameSession) {
                all.add(before);
            }
        }
        all.add(new Complaint(now, session.hashCode(), origin.hashCode(), prompt.hashCode(), recorded ? phrase : ""));
        List<Complaint> kept = all.subList(Math.max(0, all.size() - MOST_KEPT), all.size());
        CacheFile cache = cacheOf(memory);
        Wire.Writer out = cache.draft().number(kept.size());
        for (Complaint complaint : kept) {
            out.number(complaint.time())
                    .number(complaint.session())
                    .number(complaint.origin())
                    .number(complaint.prompt())
                    .text(complaint.words());
        }
        cache.save(out);
    }

    /** Returns the English words by which a prompt says that a fix did not work, or none. A miss costs less than a false alarm. */
    static String phraseIn(String prompt) {
        StringBuilder sentence = new StringBuilder(" ");
        int length = Math.min(prompt.length(), CHARACTERS_READ);
        for (int i = 0; i <= length; i++) {
            char c = i < length ? prompt.charAt(i) : '.';
            if (".!?,;\n".indexOf(c) >= 0) {
                String phrase = phraseInClause(sentence + " ");
                if (!phrase.isEmpty()) {
                    return phrase;
                }
                sentence.setLength(1);
            } else if (Character.isLetterOrDigit(c)) {
                sentence.append(Character.toLowerCase(c));
            } else if (c != '\'' && c != '’' && sentence.charAt(sentence.length() - 1) != ' ') {
                sentence.append(' ');
            }
        }
        return "";
    }

    static List<Complaint> noted(Memory memory) {
        List<Complaint> all = new ArrayList<>();
        try {
            Wire.Reader in = cacheOf(memory).open();
            for (long left = in.number(); left > 0; left--) {
                all.add(new Complaint(in.number(), (int) in.number(), (int) in.number(), (int) in.number(), in.text()));
            }
        } catch (IOException none) {
            // The sessions' records hold their prompts too.
        }
        return all;
    }

    static Path fileOf(Memory memory) {
        return memory.localStore().layout().cache().resolve("complaints");
    }

    private static CacheFile cacheOf(Memory memory) {
        return new CacheFile(fileOf(memory), "complaints 2");
    }

    private static String phraseInClause(String clause) {
        for (String phrase : PHRASES) {
            int at = clause.indexOf(" " + phrase);
            if (at >= 0 && !isInDoubt(clause.substring(0, at + 1))) {
                return clause.substring(at + 1, at + 1 + phrase.length()) + endingAt(clause, at + 1 + phrase.length());
            }
        }
        return "";
    }

    private static String endingAt(String clause, int end) {
        for (String ending : List.of("ing", "es", "ed", "s")) {
            if (clause.startsWith(ending + " ", end)) {
                return ending;
            }
        }
        return "";
    }

    private static boolean isInDoubt(String before) {
        for (String doubt : DOUBTS) {
            if (before.contains(doubt)) {
                return true;
            }
        }
        for (String question : QUESTIONS) {
            if (before.startsWith(question)) {
                return true;
            }
        }
        return false;
    }
}
