package dev.repomem.secrets;

/** How firmly the text points at a value. The weaker the clue, the more the value must look like a credential. */
enum Clue {
    /** Somewhere in the same sentence. */
    NEAR,
    /** Said of something that may be the credential: "the key that Dana sent is X", "X is the password". */
    IMPLIED,
    /** Right after the telling word: "with password X". */
    BESIDE,
    /** "The password for staging is X". */
    STATED,
    /** {@code password: X}, or {@code password = X}. */
    ASSIGNED,
    /** In a place that holds nothing else: {@code DB_PASSWORD=X}, a URL, a command's flag. */
    CERTAIN;

    boolean isAtLeast(Clue other) {
        return compareTo(other) >= 0;
    }

    /** Tells whether a value is a credential, given this clue from the given name. */
    boolean accepts(Name name, Text text, Value value) {
        Shape shape = value.shape();
        if (shape == Shape.HARMLESS || shape == Shape.ENCODED_LOGIN) {
            return shape == Shape.ENCODED_LOGIN;
        }
        int length = value.length();
        if (name.is(Words.PIN) && shape == Shape.NUMBER) {
            return isAtLeast(BESIDE) && length >= 4 && length <= 12 && !name.trailed() && !isCount(text, value);
        }
        boolean owner = this == NEAR && !name.is(Words.PASSWORD) && Name.follows(text, value.start(), WordTable.OWNERS);
        if (owner || (!isAtLeast(BESIDE) && isObjectId(text, value))) {
            return false;
        }
        if (name.is(Words.PASSWORD)) {
            boolean doubtful = name.trailed() || (name.is(Words.AMBIGUOUS) && !(name.compound() && this == CERTAIN));
            return doubtful ? acceptsDoubtful(shape, name, text, value) : acceptsPassword(shape, text, value);
        }
        if (name.is(Words.TOKEN | Words.SECRET | Words.PRIVATE) && !name.is(Words.AMBIGUOUS) && !name.trailed()) {
            return acceptsToken(shape, name, text, value);
        }
        if (name.is(Words.LOGIN) && !name.is(Words.AMBIGUOUS) && !name.trailed() && shape == Shape.STRONG) {
            return isAtLeast(IMPLIED) && !isCode(text, value);
        }
        if (this == CERTAIN && name.is(Words.LOGIN) && text.isOneOf(name.end() - 1, "sS") && value.isChosen()) {
            // Unlike a login, credentials are never just a user's name.
            return !isCode(text, value);
        }
        if (name.is(Words.PIN | Words.SCHEME) || (name.is(Words.LOGIN) && name.is(Words.AMBIGUOUS))) {
            return false;
        }
        if (value.isScrambled() && length >= 20) {
            return isAtLeast(name.trailed() || name.is(Words.COOKIE) ? STATED : IMPLIED);
        }
        if (shape == Shape.UUID || shape == Shape.RANDOM) {
            boolean gibberish = shape == Shape.UUID || (length >= 24 && value.spelling().joiners == 0);
            return gibberish && isAtLeast(BESIDE) && name.isVendorsKey(text);
        }
        // Forty hex digits in capitals are a GPG key's fingerprint.
        boolean fingerprint = length == 40 && value.spelling().upper > 0;
        boolean pointed = isAtLeast(STATED) || (this == BESIDE && name.isVendorsKey(text));
        return shape == Shape.HEX && length >= 24 && pointed && !fingerprint;
    }

    private boolean acceptsDoubtful(Shape shape, Name name, Text text, Value value) {
        if (isCode(text, value) && this != CERTAIN) {
            return false;
        }
        if (shape == Shape.MIXED) {
            // After a word this may be the verb, as in "all checks pass: build-7".
            boolean verb = !name.compound()
                    && Text.isLower(text.at(name.start() - 2))
                    && text.at(name.start() - 1) == ' '
                    && (Name.rolesBefore(text, name.start(), " ") & Words.ARTICLE) == 0;
            boolean slug = (value.has('-') && !value.isPassphrase()) || value.length() < 8;
            if (name.end() == name.start() + 1 && value.spelling().upper == 0 && !value.isPassphrase()) {
                // To many programs -p is a path, a project or a database.
                return false;
            }
            boolean literal = name.compound() && (value.quoted() || value.isChosen());
            return isAtLeast(name.trailed() || (verb && slug) ? CERTAIN : literal ? BESIDE : STATED);
        }
        if (shape == Shape.PHRASE) {
            return !name.trailed() && isAtLeast(STATED) && value.isPassphrase() && !value.has(' ');
        }
        return shape == Shape.STRONG ? isAtLeast(BESIDE) : shape == Shape.RANDOM && isAtLeast(STATED);
    }

    private boolean acceptsPassword(Shape shape, Text text, Value value) {
        int length = value.length();
        if (!isAtLeast(STATED) && !value.quoted() && isCode(text, value)) {
            return false;
        }
        if (shape == Shape.STRONG) {
            return true;
        }
        if (shape == Shape.RANDOM) {
            return isAtLeast(IMPLIED) || value.spelling().isScrambled();
        }
        if (shape == Shape.MIXED) {
            return isAtLeast(IMPLIED) && (isAtLeast(STATED) || length >= 7);
        }
        if (shape == Shape.HEX || shape == Shape.UUID) {
            return isAtLeast(BESIDE);
        }
        if (shape == Shape.NUMBER) {
            return length >= 4 && isAtLeast(length >= 6 ? BESIDE : STATED) && !isCount(text, value);
        }
        if (shape == Shape.PHRASE) {
            return isAtLeast(STATED)
                    || (this == BESIDE && value.quoted())
                    || (isAtLeast(IMPLIED) && value.isPassphrase());
        }
        boolean inQuotes = value.quoted() && text.at(value.end()) != '`';
        if (shape == Shape.WORD) {
            boolean lower = value.spelling().upper == 0;
            boolean remark = this == ASSIGNED && Text.isUpper(text.at(value.start())) && text.at(value.end()) == '.';
            boolean stated = isAtLeast(STATED)
                    && length >= 5
                    && (value.quoted() || (value.isLast() && !remark) || (lower && value.isQualified()));
            return (length >= 4 && this == CERTAIN) || stated || (this == BESIDE && inQuotes);
        }
        Spelling spelling = value.spelling();
        if (shape == Shape.IDENTIFIER
                && this == STATED
                && spelling.ordinary == 0
                && spelling.upper < spelling.letters) {
            return inQuotes || (!value.quoted() && (value.isLast() || value.isQualified()));
        }
        boolean plain = !value.has('_') && !value.has('.');
        return shape == Shape.IDENTIFIER && plain && (this == CERTAIN || (isAtLeast(STATED) && inQuotes));
    }

    private boolean acceptsToken(Shape shape, Name name, Text text, Value value) {
        int length = value.length();
        Spelling spelling = value.spelling();
        if (!isAtLeast(ASSIGNED)
                && spelling.upper == 0
                && spelling.joiners >= 2
                && spelling.has(Words.TELLING)
                && length < 32) {
            // What a secret is called in a cluster: db-creds-7g2hk9m4tc.
            return false;
        }
        if (shape == Shape.RANDOM) {
            return isAtLeast(BESIDE) || spelling.isScrambled();
        }
        if (shape == Shape.HEX) {
            // These are the lengths of commit ids and digests.
            return isAtLeast(value.hasDigestLength() ? BESIDE : IMPLIED);
        }
        if (shape == Shape.UUID) {
            return isAtLeast(BESIDE);
        }
        if (spelling.hex && spelling.letters > 0 && length >= 12) {
            return isAtLeast(STATED);
        }
        if (shape == Shape.STRONG) {
            boolean chosen = name.is(Words.SECRET)
                    || (!name.is(Words.TOKEN) && value.isChosen())
                    || value.spelling().readsLessThan(55);
            return this == CERTAIN || (isAtLeast(BESIDE) && chosen && !isCode(text, value));
        }
        if (shape == Shape.MIXED && isAtLeast(STATED)) {
            boolean generated = length >= 12 && spelling.joiners <= 1 && spelling.isScrambled();
            boolean chosen = length >= 8
                    && (this == CERTAIN
                            || (name.is(Words.SECRET) && spelling.joiners == 0)
                            || (!name.is(Words.TOKEN) && value.isChosen() && spelling.upper > 0));
            return generated || chosen;
        }
        if (value.spelling().letters == 0) {
            return value.spelling().digits >= 24 && isAtLeast(name.is(Words.PRIVATE) ? BESIDE : STATED);
        }
        return shape == Shape.PHRASE && this == CERTAIN && name.is(Words.SECRET);
    }

    /** Tells whether a number counts something, as in "4096 bits". */
    private static boolean isCount(Text text, Value value) {
        int unit = value.next() + 1;
        return text.at(value.end()) == ' ' && (Words.roles(text, unit, text.skipLetters(unit, 12)) & Words.TERM) != 0;
    }

    /** Tells whether a value has the punctuation of an expression, an image's tag or a path. */
    static boolean isCode(Text text, Value value) {
        for (int i = value.start(); i < value.end(); i++) {
            if (text.isOneOf(i, "([<>;:/\\") || (text.at(i) == '=' && i < value.end() - 2)) {
                return !value.spelling().isScrambled() || value.length() < 16;
            }
        }
        return false;
    }

    static boolean isObjectId(Text text, Value value) {
        int end = text.skipLetters(value.start(), 10);
        return text.isOneOf(end, "_-") && (Words.roles(text, value.start(), end) & Words.ID_PREFIX) != 0;
    }
}
