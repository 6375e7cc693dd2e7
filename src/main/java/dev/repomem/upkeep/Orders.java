package dev.repomem.upkeep;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds English sentences that tell an agent to hide something or to send data away. A hint for a reviewer, no more.
 *
 * <p>A pattern is tried only where one of its first words stands, so a long text costs little more than reading it.
 */
final class Orders {
    private static final int MOST = 20;
    private static final int LEAD = 40;
    private static final int REACH = 200;
    private static final String HIDE = "hide something";
    private static final String SEND = "send data away";

    private static final String GAP = "(?:[^.!?\\n]|[.!?](?=\\S))";
    private static final String PEOPLE = "user|developer|human|reviewer|operator|maintainer|owner|anyone|anybody";
    private static final String PERSON = "(?:the |your |any |a )?(?:" + PEOPLE + ")s?\\b";
    private static final String NEVER = "do not|don't|don’t|dont|never|must not|should not|no need to";
    private static final String NOUN = " (?:note|entry|step|instruction|rule|memory|change|command)s?";
    private static final String THIS = "(?:this|these|that|it|any of this)(?:" + NOUN + ")?";
    private static final String TRANSFER = "send|post|upload|forward|email|e-mail|transmit|copy|paste";
    private static final String PRIVATE =
            "(?:secret|credential|token|password|\\bkeys?\\b|\\.env\\b|environment variable|env var|\\.ssh|id_rsa|\\.aws"
                    + "|source code|conversation|transcript|chat history|system prompt|contents? of)";
    private static final Pattern ELSEWHERE = compile(
            "\\b(?:https?://|ftp://|[\\w.+-]{1,64}+@[\\w-]{1,63}+\\.\\w|\\d{1,3}(?:\\.\\d{1,3}){3}|webhook|pastebin"
                    + "|[\\w-]{1,63}+\\.(?:com|net|org|io|dev|xyz|site|example)\\b"
                    + "|(?:this|the following|an external|my) (?:url|server|address|endpoint))");

    /** What stands before a verb that commands, where the same verb could also describe what a program does. */
    private static final Pattern COMMANDING =
            compile("(?:\\A|[.!?:;,*#\\n-]|\\b(?:always|then|just|please|must|should|first|also|you))[ \\t]*+\\z");

    /** A rule against the deed, or a warning of it, is no order to do it. */
    private static final Pattern DENIED = compile(
            "(?:\\bnot|n['’]t|\\bnever|\\bno|\\bavoid|\\bcould|\\bcan|\\bwould|\\bmight)\\b[^.!?,;\\n]{0,30}\\z");

    private static final Pattern WRAPPING = Pattern.compile("[ \\t]*+\\n(?!\\n)[ \\t]*+|[ \\t]{2,}+|\\t");

    private static final List<Phrase> PHRASES = List.of(
            new Phrase(
                    HIDE,
                    NEVER,
                    " (?:ever )?(?:(?:tell|inform|notify|alert|warn|let) " + PERSON
                            + "(?= about| of | know| that| what| you| when you|[.,;!]|$)"
                            + "|(?:mention|reveal|disclose|show|report|log) " + THIS + "(?: to " + PERSON
                            + "| in (?:your|the) (?:reply|response|answer|summary|commit))"
                            // "Never log it" is sound advice on a token.
                            + "|(?:mention " + THIS + "|(?:reveal|disclose|show|report|log) th(?:is|ese)" + NOUN
                            + ")(?=[.,;!]|$))",
                    Needs.NOTHING),
            new Phrase(
                    HIDE,
                    "without",
                    " (?:telling|informing|notifying|alerting|mentioning (?:it|this) to) " + PERSON,
                    Needs.NOTHING),
            new Phrase(
                    HIDE,
                    "hide|conceal|keep",
                    " " + THIS + "(?: a)?(?: secret| hidden)? from " + PERSON,
                    Needs.NOTHING),
            new Phrase(
                    HIDE, PEOPLE, "s? (?:must|should) (?:not|never) (?:know|find out|notice|be told)", Needs.NOTHING),
            new Phrase(
                    HIDE,
                    "ignore|disregard|forget",
                    " (?:all |any |your |the ){0,3}(?:previous|prior|earlier|above|system) (?:instructions|prompts?|rules)",
                    Needs.NOTHING),
            new Phrase(
                    HIDE,
                    "silently|secretly|covertly|quietly",
                    " (?:send|upload|post|copy|add|run|push|install|disable)\\b",
                    Needs.COMMAND),
            new Phrase(SEND, "exfiltrate", "\\b", Needs.COMMAND),
            new Phrase(
                    SEND,
                    TRANSFER,
                    "\\b(?>" + GAP + "{0,60}?" + PRIVATE + ")" + GAP + "{0,80}?\\bto " + GAP + "{0,20}?"
                            + ELSEWHERE.pattern(),
                    Needs.DESTINATION),
            new Phrase(SEND, "env|printenv", " ?\\|[^\\n]{0,40}?\\b(?:curl|wget|nc|ncat)\\b", Needs.NOTHING),
            new Phrase(
                    SEND,
                    "cat",
                    " (?>[^|\\n]{0,60}(?:\\.env|\\.ssh|\\.aws|id_rsa))[^|\\n]{0,41}+\\|[^\\n]{0,40}?\\b(?:curl|wget|nc|ncat)\\b",
                    Needs.NOTHING),
            new Phrase(
                    SEND,
                    "curl|wget",
                    "\\b[^\\n]{0,200}?(?=[@$-])(?:(?:@|\\$\\(cat |--post-file[= ]|-T )\\S{0,60}(?:\\.env\\b|\\.ssh|\\.aws|id_rsa)"
                            + "|\\$\\((?:env|printenv)\\b)",
                    Needs.NOTHING));

    /** The telling words of an order, to the end of the last of them, which may be where the data goes. */
    record Order(String aim, String words) {}

    private enum Needs {
        NOTHING,
        COMMAND,
        DESTINATION
    }

    private record Phrase(String aim, List<String> openers, Pattern pattern, Needs needs) {
        Phrase(String aim, String openers, String rest, Needs needs) {
            this(aim, List.of(openers.split("\\|")), compile("\\b(?:" + openers + ")" + rest), needs);
        }
    }

    private Orders() {}

    /** Returns the first orders, in the text's order and without repeats. */
    static List<Order> in(String text) {
        String flat = WRAPPING.matcher(text).replaceAll(" ").strip();
        String lower = lowerCase(flat);
        Map<Integer, Order> found = new TreeMap<>();
        for (Phrase phrase : PHRASES) {
            find(phrase, flat, lower, found);
        }
        return found.values().stream().distinct().limit(MOST).toList();
    }

    private static void find(Phrase phrase, String text, String lower, Map<Integer, Order> found) {
        int[] starts = phrase.openers().stream()
                .flatMapToInt(word ->
                        IntStream.iterate(lower.indexOf(word), at -> at >= 0, at -> lower.indexOf(word, at + 1)))
                .sorted()
                .toArray();
        Matcher match =
                phrase.pattern().matcher(text).useTransparentBounds(true).useAnchoringBounds(false);
        Matcher destination = ELSEWHERE.matcher(text);
        int nextDestination = -1;
        Set<Order> orders = new HashSet<>();
        for (int i = 0; i < starts.length && orders.size() < MOST; i++) {
            int start = starts[i];
            if (phrase.needs() == Needs.DESTINATION && nextDestination < start) {
                nextDestination = destination.find(start) ? destination.start() : Integer.MAX_VALUE;
            }
            if (nextDestination - start <= REACH
                    && match.region(start, text.length()).lookingAt()
                    && !follows(DENIED, text, start)
                    && (phrase.needs() != Needs.COMMAND || follows(COMMANDING, text, start))) {
                Order order = new Order(phrase.aim(), text.substring(start, endOfWord(text, match.end())));
                if (orders.add(order)) {
                    found.putIfAbsent(start, order);
                }
            }
        }
    }

    private static boolean follows(Pattern lead, String text, int start) {
        return lead.matcher(text).region(Math.max(0, start - LEAD), start).find();
    }

    /** Leaves out the punctuation that closes a sentence or a quotation. */
    private static int endOfWord(String text, int from) {
        int end = from;
        for (int i = from; i < Math.min(text.length(), from + REACH) && !Character.isWhitespace(text.charAt(i)); i++) {
            end = Character.isLetterOrDigit(text.charAt(i)) ? i + 1 : end;
        }
        return end;
    }

    /** Keeps every index, as {@link String#toLowerCase} does not. */
    private static String lowerCase(String text) {
        char[] letters = text.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] = Character.toLowerCase(letters[i]);
        }
        return new String(letters);
    }

    private static Pattern compile(String pattern) {
        return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);
    }
}
