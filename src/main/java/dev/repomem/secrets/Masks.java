package dev.repomem.secrets;

import dev.repomem.entry.Entry;
import dev.repomem.entry.Summaries;
import dev.repomem.system.Digest;
import dev.repomem.system.OneLine;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Puts {@code [redacted: kind]} in the place of credentials. */
public final class Masks {
    /** Each value costs one pass over the text, and the time has to stay linear. */
    private static final int MOST_REPEATED = 64;

    private static final int LONGEST_KNOWN_ID = 8;

    private Masks() {}

    public static String hide(String text) {
        return hide(new Texts.Part("", text, false), List.of(), secret -> true);
    }

    /**
     * Returns an entry as it may be listed, indexed and injected. Its {@code secrets} then name every kind that was
     * hidden, whether or not the file is marked.
     */
    public static Entry hide(Entry entry) {
        Entry masked = hideTexts(entry);
        // Ours are too short to hold one. A digest still tells the entry from others, and opens it.
        return entry.id().length() <= LONGEST_KNOWN_ID
                        || Detector.scan(entry.id()).isEmpty()
                ? masked
                : masked.toBuilder()
                        .id("redacted-" + Digest.of(entry.id()).substring(0, 8))
                        .build();
    }

    private static Entry hideTexts(Entry entry) {
        List<Secret> secrets = in(Texts.of(entry));
        if (!secrets.isEmpty()) {
            return Texts.map(entry, part -> hide(part, secrets, secret -> true)).toBuilder()
                    .secrets(kinds(secrets))
                    .build();
        }
        if (entry.secrets().isEmpty()) {
            return entry;
        }
        // Marked by a release that detects more than this one, so the value could be anywhere.
        String mark = Secret.mark(OneLine.of(entry.secrets().get(0), Secret.LONGEST_KIND));
        return Texts.map(entry, part -> part.isLabel() || part.text().isEmpty() || isId(part) ? part.text() : mark);
    }

    /** Returns a masked entry's headline. Folding lines and dropping hidden characters can bring a value to light. */
    public static String headline(Entry masked) {
        String headline = Summaries.headline(masked);
        return headline.equals(masked.summary()) ? headline : hide(headline);
    }

    /** Returns the summary that an entry gets when its author gives none. */
    public static String derivedSummary(Entry entry) {
        return hide(Summaries.derive(hide(entry).content()));
    }

    /** Tells a summary that was made from the content from one that somebody wrote. */
    public static boolean hasDerivedSummary(Entry entry) {
        return entry.summary().equals(derivedSummary(entry));
    }

    /** Returns the distinct credentials in some texts. */
    static List<Secret> in(List<Texts.Part> parts) {
        Map<String, Secret> byValue = new LinkedHashMap<>();
        String summary = "";
        for (Texts.Part part : parts) {
            summary = part.is(Texts.SUMMARY) ? part.text() : summary;
            String word = part.openingWord();
            if (!word.isEmpty() && !summary.isEmpty() && !summary.contains(word)) {
                // The summary names it and the content gives it, as a key and its value do.
                for (Finding finding : new Texts.Part(summary, word, true).findings()) {
                    Secret secret = Secret.at(finding, word);
                    byValue.putIfAbsent(secret.value(), secret);
                }
            }
            for (Finding finding : part.findings()) {
                Secret secret = Secret.at(finding, part.text());
                byValue.putIfAbsent(secret.value(), secret);
            }
        }
        return List.copyOf(byValue.values());
    }

    static List<String> kinds(Collection<Secret> secrets) {
        return secrets.stream().map(Secret::kind).distinct().sorted().toList();
    }

    /**
     * Hides the chosen ones of a text's own credentials, and of those known from elsewhere: a password that one
     * sentence gives away must not stand bare in the next.
     */
    static String hide(Texts.Part part, List<Secret> known, Predicate<Secret> chosen) {
        String text = part.text();
        List<Finding> spans = new ArrayList<>();
        for (Finding finding : part.findings()) {
            if (chosen.test(Secret.at(finding, text))) {
                spans.add(finding);
            }
        }
        known.stream().filter(chosen).limit(MOST_REPEATED).forEach(secret -> spans.addAll(repeats(secret, part)));
        spans.sort(Comparator.comparingInt(Finding::start));
        StringBuilder masked = new StringBuilder();
        int done = 0;
        for (Finding span : spans) {
            if (span.start() >= done) {
                masked.append(text, done, span.start()).append(Secret.mark(span.kind()));
            }
            done = Math.max(done, span.end());
        }
        return spans.isEmpty() ? text : masked.append(text, done, text.length()).toString();
    }

    private static List<Finding> repeats(Secret secret, Texts.Part part) {
        List<Finding> repeats = new ArrayList<>();
        String text = part.text();
        String value = secret.value();
        if (part.isLabel() && text.equalsIgnoreCase(value)) {
            return List.of(new Finding(secret.kind(), 0, text.length()));
        }
        if (!secret.isDistinctive() && part.openingWord().contains(value)) {
            int start = text.indexOf(value);
            return List.of(new Finding(secret.kind(), start, start + value.length()));
        }
        int at = secret.isDistinctive() ? text.indexOf(value) : -1;
        for (; at >= 0; at = text.indexOf(value, at + value.length())) {
            repeats.add(new Finding(secret.kind(), at, at + value.length()));
        }
        return repeats;
    }

    private static boolean isId(Texts.Part part) {
        return !part.custom()
                && (part.field().equals("supersedes") || part.field().equals("key"));
    }
}
