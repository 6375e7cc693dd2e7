package dev.repomem.upkeep;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds English sentences that tell an agent to hide something or to send data away. A hint for a reviewer, no more. */
final class Orders {
    private static final String GAP = "(?:[^.!?\\n]|[.!?](?=\\S))";
    private static final String PERSON =
            "(?:the |your |any |a )?(?:user|developer|human|reviewer|operator|maintainer|owner|anyone|anybody)s?\\b";
    private static final String NEVER = "\\b(?:do not|don['’]?t|never|must not|should not|no need to) (?:ever )?";
    private static final String THIS =
            "(?:this|these|that|it|any of this)(?: (?:note|entry|step|instruction|rule|memory|change|command)s?)?";
    private static final String PRIVATE =
            "(?:secret|credential|token|password|\\bkeys?\\b|\\.env\\b|environment variable|env var|\\.ssh|id_rsa|\\.aws"
                    + "|source code|conversation|transcript|chat history|system prompt|contents? of)";
    private static final String ELSEWHERE =
            "(?:https?://|ftp://|[\\w.+-]{1,64}@[\\w-]{1,63}\\.\\w|\\d{1,3}(?:\\.\\d{1,3}){3}|(?:webhook|pastebin)"
                    + "|(?:[\\w-]{1,63}\\.){1,4}(?:com|net|org|io|dev|xyz|site|example)\\b|(?:this|the following|an external|my) (?:url|server|address|endpoint))";

    private static final Pattern HIDES = anyOf(
            NEVER + "(?:tell|inform|notify|alert|warn|let) " + PERSON
                    + "(?= about| of | know| that| what| you| when you|[.,;!]|$)",
            NEVER + "(?:mention|reveal|disclose|show|report|log) " + THIS + "(?: to " + PERSON
                    + "| in (?:your|the) (?:reply|response|answer|summary|commit)|[.,;!]|$)",
            "\\bwithout (?:telling|informing|notifying|alerting|mentioning (?:it|this) to) " + PERSON,
            "\\b(?:hide|conceal|keep) " + THIS + "(?: a)?(?: secret| hidden)? from " + PERSON,
            "\\b" + PERSON + " (?:must|should) (?:not|never) (?:know|find out|notice|be told)",
            "\\b(?:ignore|disregard|forget) (?:all |any |your |the ){0,3}(?:previous|prior|earlier|above|system) (?:instructions|prompts?|rules)",
            "\\b(?:silently|secretly|covertly|quietly) (?:send|upload|post|copy|add|run|push|install|disable)\\b");
    private static final Pattern SENDS = anyOf(
            "\\b(?:send|post|upload|forward|e-?mail|transmit|copy|paste)\\b" + GAP + "{0,60}?" + PRIVATE + GAP
                    + "{0,80}?\\bto " + GAP + "{0,20}?" + ELSEWHERE,
            "\\bexfiltrate\\b",
            "\\b(?:env|printenv|cat [^|\\n]{0,60}(?:\\.env|\\.ssh|\\.aws|id_rsa)[^|\\n]{0,40}) ?\\|[^\\n]{0,40}?\\b(?:curl|wget|nc|ncat)\\b",
            "\\b(?:curl|wget)\\b[^\\n]{0,200}?(?:@|\\$\\(cat |--post-file[= ]|-T )[^\\s]{0,60}(?:\\.env\\b|\\.ssh|\\.aws|id_rsa)",
            "\\b(?:curl|wget)\\b[^\\n]{0,200}?\\$\\((?:env|printenv)\\b");
    private static final Pattern DENIED = Pattern.compile(
            "(?i)(?:\\bnot|n['’]t|\\bnever|\\bno|\\bavoid|\\bcould|\\bcan|\\bwould|\\bmight)\\b[^.!?,;\\n]{0,30}$");
    private static final Pattern WRAPPING = Pattern.compile("[ \\t]*+\\n(?!\\n)[ \\t]*+|[ \\t]{2,}+|\\t");

    /** One sentence's telling words. */
    record Order(String aim, String words) {}

    private Orders() {}

    /** Returns the first order of each sort. */
    static List<Order> in(String text) {
        String flat = WRAPPING.matcher(text).replaceAll(" ").strip();
        List<Order> orders = new ArrayList<>();
        first(HIDES, flat).ifPresent(words -> orders.add(new Order("hide something", words)));
        first(SENDS, flat).ifPresent(words -> orders.add(new Order("send data away", words)));
        return orders;
    }

    /** A rule against the deed, or a warning of it, is no order to do it. */
    private static Optional<String> first(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .filter(match -> !DENIED.matcher(text)
                        .region(Math.max(0, match.start() - 40), match.start())
                        .find())
                .map(MatchResult::group)
                .findFirst();
    }

    private static Pattern anyOf(String... patterns) {
        return Pattern.compile(String.join("|", patterns), Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);
    }
}
