package dev.repomem.recall;

import java.util.List;

/** Tells by its English wording whether a prompt corrects the agent. A miss costs less than a false alarm. */
final class Corrections {
    /** Further on, a prompt is more likely a pasted log or document than the user's own words. */
    private static final int CHARACTERS_READ = 400;

    private static final List<String> ANYWHERE = phrases("that's wrong|that is wrong|that's incorrect|that is incorrect"
            + "|that's not right|that is not right|that's not correct|that's not how|that is not how|not what i asked"
            + "|not what i meant|not what i wanted|you're wrong|you are wrong|you got it wrong|i told you|i already said"
            + "|you should have|you shouldn't have|you should not have|you forgot|you keep|you broke|why did you"
            + "|you used the wrong|you edited the wrong|that's the wrong|don't do that|stop doing|stop using"
            + "|how many times do i|how many times have i");
    private static final List<String> OPENINGS = phrases(
            "no ,|no no|nope ,|wrong ,|wrong again|incorrect ,|not like that|no don't|no use|no we|no you|no that's");

    /** These also open a first instruction, so they count only in reply to an answer. */
    private static final List<String> REPLIES = phrases("don't|do not|please don't|never|always|we don't|we do not"
            + "|we never|we always|we use|actually , we|actually we|actually , use|actually use|i said|i meant"
            + "|undo that|revert that|from now on|next time");

    private static final List<String> REQUESTS =
            phrases("can you keep|could you keep|will you keep|would you keep|if you keep|sure you keep");

    private static final List<String> HARMLESS = phrases("no , thanks|no , thank you|no , that's all|no , that's fine"
            + "|no , that's it|no , it's fine|no , that is all|no , go ahead|no , nothing|no , not yet|no , looks good"
            + "|nope , that's all|nope , that's it|nope , all good|nope , looks good|don't worry|don't bother"
            + "|never mind");

    private Corrections() {}

    /** Takes whether the agent has answered before in this session. */
    static boolean isOne(String prompt, boolean isReply) {
        String words = wordsOf(prompt);
        for (String request : REQUESTS) {
            words = words.replace(request, " ");
        }
        for (String phrase : ANYWHERE) {
            if (words.contains(phrase)) {
                return true;
            }
        }
        if (words.equals(" wrong ") || (isReply && words.startsWith(" wrong "))) {
            return true;
        }
        if (words.equals(" no , ") || words.equals(" nope , ") || opensWith(words, HARMLESS)) {
            return false;
        }
        boolean swaps = words.startsWith(" use ") && (words.contains(" , not ") || words.contains(" instead "));
        return opensWith(words, OPENINGS) || (isReply && (swaps || opensWith(words, REPLIES)));
    }

    private static boolean opensWith(String words, List<String> phrases) {
        for (String phrase : phrases) {
            if (words.startsWith(phrase)) {
                return true;
            }
        }
        return false;
    }

    /** Returns the words in lower case, each between spaces, with a comma for any pause. */
    private static String wordsOf(String prompt) {
        StringBuilder words = new StringBuilder(" ");
        for (int i = 0; i < Math.min(prompt.length(), CHARACTERS_READ); i++) {
            char c = prompt.charAt(i);
            if (Character.isLetterOrDigit(c) || c == '\'' || c == '’') {
                words.append(c == '’' ? '\'' : Character.toLowerCase(c));
                continue;
            }
            if (words.charAt(words.length() - 1) != ' ') {
                words.append(' ');
            }
            boolean pause = ",.!:;—–".indexOf(c) >= 0 || prompt.startsWith("- ", i);
            if (pause && words.length() > 1 && words.charAt(words.length() - 2) != ',') {
                words.append(", ");
            }
        }
        return words.charAt(words.length() - 1) == ' ' ? words.toString() : words + " ";
    }

    private static List<String> phrases(String alternatives) {
        return List.of((" " + alternatives.replace("|", " | ") + " ").split("\\|", -1));
    }
}
