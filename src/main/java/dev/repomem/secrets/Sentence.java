package dev.repomem.secrets;

/** Follows the words after a telling one, keeping track of whether they still speak of the credential. */
final class Sentence {
    private static final int MOST_STEPS = 18;
    private static final int REACH = 200;
    private static final int LONGEST_ASIDE = 40;

    private final Text text;
    private final Name name;
    private final Findings findings;

    /** The clue that the next word gets. */
    private Clue clue = Clue.BESIDE;

    /** The clue that a link such as "is" or a colon would give. */
    private Clue linkClue = Clue.STATED;

    private int words;
    private boolean linked;
    private boolean changed;
    private boolean labelled;
    /** Whether the words say what the credential is for: "the password for the demo tenant". */
    private boolean placed;

    private boolean userNamed;
    private boolean nextLine;
    private boolean nextSentence;

    Sentence(Text text, Name name, Findings findings) {
        this.text = text;
        this.name = name;
        this.findings = findings;
    }

    /** Reports the first credential from an offset on, and tells whether there was one, or a mark for one. */
    boolean read(int from) {
        int at = from;
        for (int step = 0; step < MOST_STEPS && at >= 0 && at < Math.min(text.length(), from + REACH); step++) {
            at = text.skipBlanks(at);
            int next = punctuation(at);
            if (next == at) {
                Value value = Value.at(text, at);
                if (text.at(value.end()) == Text.MARK) {
                    return true;
                }
                int roles = value.quoted() ? 0 : Words.roles(text, value.start(), value.end());
                if ((roles & Words.ORDINARY) == 0 && (spacedPhrase(value) || offer(value))) {
                    return true;
                }
                next = word(value, roles, at);
            }
            at = next;
        }
        return false;
    }

    /** Moves past punctuation, if there is any here. Returns -1 where the sentence is over. */
    private int punctuation(int at) {
        char c = text.at(at);
        if (Text.isAlphanumeric(c)) {
            return at;
        }
        boolean alone = text.at(at + 1) <= ' ';
        if (text.isLineEnd(at)) {
            if (!linked && words > 0 && !nextSentence && isWrapped(at)) {
                linkClue = weaker(linkClue, Clue.IMPLIED);
                return at + 1;
            }
            nextLine = true;
            return linked ? text.skip(at + (c == '\\' ? 2 : 1), "\n", 1) : -1;
        }
        if (text.has(at, "```")) {
            int end = text.skipLetters(at + 3, 12);
            return text.isLineEnd(end) ? end : at;
        }
        if (c == ':' || c == '：' || "は是为為는은".indexOf(c) >= 0 || (alone && "=→—–".indexOf(c) >= 0)) {
            link(words == 0 && c == ':' ? Clue.ASSIGNED : linkClue);
            return text.has(at + 1, "** ") ? at + 3 : at + 1;
        }
        if (text.has(at, "-> ") || text.has(at, "=> ") || text.has(at, "|-") || text.has(at, ">-")) {
            link(linked ? clue : linkClue);
            return at + 2;
        }
        if (text.has(at, "--") && (Words.roles(text, at + 2, text.skipLetters(at + 2, 12)) & Words.FILLER) != 0) {
            // A command that sets the credential: `secret set NAME --value X`.
            link(linkClue);
            return text.skip(text.skipLetters(at + 2, 12), "=", 1);
        }
        if (alone && (c == '|' || c == '-' || c == '>')) {
            link(linked ? clue : weaker(linkClue, words == 0 ? Clue.BESIDE : Clue.IMPLIED));
            return at + 1;
        }
        if (alone && c == '/' && words > 0 && isLogin()) {
            link(Clue.STATED);
            return at + 1;
        }
        if (alone && ".?!,;".indexOf(c) >= 0) {
            nextSentence |= c != ',' && c != ';';
            leaveClause();
            if (c == ',' && !nextSentence && (text.has(at, ", is ") || text.has(at, ", which is "))) {
                // The end of an aside: "the password, should you need it, is X".
                linkClue = Clue.IMPLIED;
                return text.has(at, ", is ") ? at + 1 : at + ", which".length();
            }
            return at + 1;
        }
        if (c == '(' && words == 0 && !linked && text.at(at - 1) == ' ') {
            // An aside of plain words changes nothing: "the token (read only) X".
            int close = at + 1;
            while (close < at + LONGEST_ASIDE && (Text.isLetter(text.at(close)) || text.isOneOf(close, " ,-"))) {
                close++;
            }
            if (text.has(close, ") ") && Value.at(text, close + 2).shape().isGenerated()) {
                return close + 1;
            }
        }
        return c == '(' || c == ')' || (c == '[' && text.isOneOf(at + 1, "\"'")) ? at + 1 : at;
    }

    /** Tells whether the next line goes on with a sentence, and does not start a setting. */
    private boolean isWrapped(int lineEnd) {
        int start = text.skipBlanks(lineEnd + 1);
        int end = text.skipLetters(start, 24);
        return Text.isLower(text.at(start)) && text.at(end) == ' ' && text.at(end + 1) != '=';
    }

    private void link(Clue given) {
        clue = given;
        linked = true;
    }

    private void leaveClause() {
        clue = Clue.NEAR;
        linkClue = Clue.NEAR;
        linked = false;
    }

    /** Takes in a word that is no credential, and returns where to go on, or -1 to give up. */
    private int word(Value value, int roles, int at) {
        int start = value.start();
        int end = value.end();
        if (words == 0 && clue == Clue.BESIDE && !linked && (roles & Words.ABOUT) != 0 && !text.has(end, " to ")) {
            return -1;
        }
        if (nextLine && (roles & Words.FILLER) == 0) {
            return -1;
        }
        changed |= (roles & Words.CHANGE) != 0;
        boolean isLink = (roles & Words.LINK) != 0 && !(text.has(start, "on") && end - start == 2);
        if (text.has(end - 2, "'s") || text.has(end - 2, "’s")) {
            isLink = end <= start + 2 || (Words.roles(text, start, end - 2) & Words.PRONOUN) != 0;
            resume(isLink);
        }
        resume((roles & Words.PRONOUN) != 0);
        if (words == 0 && linked && Words.is(text, name.end() - 13, name.end(), "authorization")) {
            // The header's scheme, which any vendor may make up.
            link(Clue.STATED);
        } else if (isLink || (Words.is(text, start, end, "to") && (changed || followsChange()))) {
            link(linkClue);
        } else if (Words.is(text, start, end, "by") && Words.is(text, name.start(), name.end(), "identified")) {
            link(Clue.STATED);
        } else if (isLogin() && isAnyOf(start, end, "with", "and", "using")) {
            link(weaker(linkClue, Clue.IMPLIED));
        } else if ((roles & Words.ENTER) != 0 && !labelled && !name.is(Words.LOGIN | Words.AMBIGUOUS)) {
            link(Clue.IMPLIED);
        } else if ((roles & Words.CHANGE) != 0) {
            clue = Clue.NEAR;
            linked = false;
        } else if ((roles & Words.CLAUSE) != 0) {
            leaveClause();
        } else if ((roles & Words.FILLER) == 0 && !(words == 0 && Words.is(text, start, end, "string"))) {
            moveOn(roles, value);
        }
        words++;
        // A word's own punctuation is read in the next step.
        return Math.max(at + 1, value.quoted() ? value.next() : Math.max(end, start + 1));
    }

    /** Goes back to the credential when a later clause says "it" or "the new one". */
    private void resume(boolean pronoun) {
        if (pronoun && linkClue == Clue.NEAR && !name.is(Words.AMBIGUOUS | Words.LOGIN | Words.COOKIE)) {
            linkClue = name.is(Words.PASSWORD) ? Clue.IMPLIED : Clue.BESIDE;
            nextSentence = false;
        }
    }

    private void moveOn(int roles, Value value) {
        if (linked && !(isLogin() && clue == Clue.IMPLIED)) {
            // The link has had its answer: "the password is in the vault", unlike "the password I was given is".
            linkClue = text.has(value.end(), " is ") && (roles & Words.COMMON) != 0 ? Clue.IMPLIED : Clue.NEAR;
        } else if (words == 0 && (roles & Words.PREPOSITION) == 0 && text.at(value.start() - 1) != '(') {
            // "The token we use" still speaks of the token; "the token inventory" may not.
            boolean clause = (roles & (Words.COMMON | Words.ARTICLE)) != 0 || text.has(value.end() - 2, "ed");
            boolean relative =
                    name.is(Words.PASSWORD) && Words.isIn(text, value.start(), value.end(), "that which we i you they");
            linkClue = weaker(linkClue, relative ? Clue.STATED : clause ? Clue.BESIDE : Clue.IMPLIED);
        }
        placed |= words == 0 && (roles & Words.PREPOSITION) != 0;
        userNamed |= Words.is(text, value.start(), value.end(), "as") || (linked && roles == 0);
        userNamed |= (roles & Words.DEFAULT) != 0;
        int wordEnd = text.skipLetters(value.start(), 24);
        int first = roles | Words.roles(text, value.start(), wordEnd);
        // A label counts until the next word that is neither a link nor filler, unless it only says what the key is
        // for.
        labelled = (first & Words.LABEL) != 0 && !(linkClue == Clue.STATED && isPlace(value.start()));
        clue = Clue.NEAR;
        linked = false;
    }

    private boolean isPlace(int word) {
        int end = text.skipLetters(word, 12);
        return (Name.rolesBefore(text, word, " ") & (Words.PREPOSITION | Words.ARTICLE)) != 0
                ? !isAnyOf(word, end, "commit", "id", "sha")
                : placed
                        && Words.isIn(
                                text, word, end, "tenant host container pod job build release image profile channel");
    }

    private boolean followsChange() {
        int end = name.start();
        for (int i = 0; i < 6 && text.at(end - 1) == ' '; i++) {
            int start = end - 1;
            while (start > end - 32 && text.at(start - 1) > ' ') {
                start--;
            }
            if ((Words.roles(text, start, end - 1) & Words.CHANGE) != 0) {
                return true;
            }
            end = start;
        }
        return false;
    }

    private boolean isAnyOf(int start, int end, String one, String two, String three) {
        return Words.is(text, start, end, one) || Words.is(text, start, end, two) || Words.is(text, start, end, three);
    }

    /** Tells whether a user's name may come first, as after "creds" or "user/pass". */
    private boolean isLogin() {
        return name.is(Words.LOGIN) || (name.is(Words.PASSWORD) && text.isOneOf(name.start() - 1, "/:"));
    }

    private boolean offer(Value value) {
        boolean key = text.at(value.outerEnd()) == ':' && nextLine;
        boolean login = !linked && placed && value.has('@') && Name.follows(text, value.start(), "for of");
        if (value.length() < 4 || labelled || nextSentence || key || login) {
            return false;
        }
        int equals = text.find('=', value.start(), Math.min(value.end() - 1, value.start() + 40));
        if (equals > value.start() && text.at(equals + 1) != '=' && isName(value.start(), equals)) {
            // A setting of its own, which has its own name to go by, unless it is one of a header's cookies.
            if (name.is(Words.COOKIE) && Words.is(text, name.end() - 6, name.end(), "cookie")) {
                findings.offer(Clue.ASSIGNED, name, value.after(equals));
                words = 0;
            }
            return false;
        }
        if (isLogin() && loginPair(value)) {
            return true;
        }
        if (name.is(Words.LOGIN) && !name.is(Words.SECRET)) {
            boolean second = text.has(text.skipBack(value.start(), "\"'`*", 2) - 2, "/ ");
            int before = text.skipBack(value.start(), " \"'`", 3);
            second |= userNamed
                    && clue == Clue.IMPLIED
                    && Text.isLetter(text.at(before - 1))
                    && !name.is(Words.AMBIGUOUS);
            return second ? reportPassword(value) : clue != Clue.BESIDE && findings.offer(clue, name, value);
        }
        if (name.is(Words.COOKIE) && !Words.is(text, name.end() - 6, name.end(), "cookie")) {
            return false;
        }
        if (clue == Clue.BESIDE && isNetrc()) {
            return findings.offer(Clue.CERTAIN, name, value);
        }
        Clue given = nextLine ? weaker(clue, value.isLast() ? Clue.BESIDE : Clue.NEAR) : clue;
        boolean plain = !value.quoted() && isPlainWord(value);
        Clue weighed = plain ? forPlainWord(given, value) : given;
        return (weighed.isAtLeast(Clue.BESIDE) || !isPlainWord(value)) && findings.offer(weighed, name, value);
    }

    /** Weighs a word that only the grammar can tell from talk. */
    private Clue forPlainWord(Clue given, Value value) {
        if (!name.is(Words.PASSWORD) || name.is(Words.AMBIGUOUS)) {
            return given;
        }
        if (given == Clue.BESIDE && words == 0 && !linked) {
            boolean singular = Text.isLower(text.at(value.start())) && text.at(value.end() - 1) != 's';
            return singular && (name.comesAfter(text, WordTable.MEANS) || Name.followsUser(text, name.start()))
                    ? Clue.STATED
                    : given;
        }
        // In "the trouble with the password is whitespace", the password is not the subject.
        boolean talk = given == Clue.STATED
                && (Name.follows(text, value.start(), WordTable.FOREIGN_LINKS)
                        || (words == 1 && name.comesAfter(text, "with about in")));
        return talk ? Clue.NEAR : given;
    }

    /** Reads an unquoted passphrase: three or more words that end the sentence and do not read as talk. */
    private boolean spacedPhrase(Value first) {
        boolean phrase = Words.is(text, name.end() - 6, name.end(), "phrase");
        boolean stated = clue.isAtLeast(Clue.STATED);
        if (!(stated || (phrase && clue == Clue.BESIDE))
                || !name.is(Words.PASSWORD)
                || name.is(Words.AMBIGUOUS)
                || nextLine) {
            return false;
        }
        int end = first.start();
        while (!first.quoted() && end < first.start() + REACH && (Text.isLower(text.at(end)) || text.at(end) == ' ')) {
            end++;
        }
        boolean last = text.isLineEnd(end) || (text.isOneOf(end, ".,") && text.at(end + 1) <= ' ');
        Spelling spelling = Spelling.of(text, first.start(), end);
        int talk = phrase && stated ? spelling.words / 4 : 0;
        if (!last
                || spelling.words < 3
                || (spelling.words == 3 && spelling.readable < 15)
                || spelling.ordinary > talk) {
            return false;
        }
        findings.add(name.kind(), first.start(), text.skipBack(end, " ", REACH));
        return true;
    }

    private boolean isPlainWord(Value value) {
        for (int i = value.start() + 1; i < value.end(); i++) {
            if (!Text.isLower(text.at(i))) {
                return false;
            }
        }
        return value.length() < 20;
    }

    private boolean isName(int start, int end) {
        for (int i = start; i < end; i++) {
            if (!Text.isNameChar(text.at(i)) && text.at(i) != '.') {
                return false;
            }
        }
        Spelling spelling = Spelling.of(text, start, end);
        return !spelling.readsLessThan(50) || (name.is(Words.COOKIE) && end - start < 12) || !linked;
    }

    /** Tells whether this is {@code login NAME password}, as a .netrc file has it. */
    private boolean isNetrc() {
        int user = text.skipBack(name.start(), " \t\n", 12);
        for (int i = 0; i < 64 && text.at(user - 1) > ' '; i++) {
            user--;
        }
        return text.has(name.start(), "password") && text.has(user - 6, "login ") && !text.has(user, "with ");
    }

    /** Reads {@code user:password} and {@code user/password}. */
    private boolean loginPair(Value value) {
        int at = value.start();
        while (at < value.end() && (Text.isNameChar(text.at(at)) || text.isOneOf(at, ".@"))) {
            at++;
        }
        at = value.quoted() ? text.skipBlanks(at) : at;
        if (at == value.start() || at >= value.end() || !text.isOneOf(at, ":/") || text.at(at + 1) == '/') {
            return false;
        }
        return reportPassword(value.after(text.skipBlanks(at + 1) - 1));
    }

    private boolean reportPassword(Value value) {
        Clue given = name.is(Words.AMBIGUOUS) && !name.is(Words.PASSWORD) && !linked ? Clue.NEAR : Clue.IMPLIED;
        boolean path = value.has('/') && value.shape() != Shape.STRONG;
        return !path && findings.offer(given, Name.ofPassword(name.start(), name.end()), value);
    }

    private static Clue weaker(Clue one, Clue other) {
        return one.isAtLeast(other) ? other : one;
    }
}
