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
        Shape shape = value.shape(text);
        if (shape == Shape.HARMLESS || shape == Shape.ENCODED_LOGIN) {
            return shape == Shape.ENCODED_LOGIN;
        }
        int length = value.end() - value.start();
        if (name.is(Words.PIN) && shape == Shape.NUMBER) {
            return isAtLeast(BESIDE) && length >= 4 && length <= 12 && !name.trailed() && !isCount(text, value);
        }
        if (!isAtLeast(BESIDE) && isObjectId(text, value)) {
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
        if (name.is(Words.PIN | Words.SCHEME) || (name.is(Words.LOGIN) && name.is(Words.AMBIGUOUS))) {
            return false;
        }
        boolean generated = shape == Shape.RANDOM
                && Spelling.of(text, value.start(), value.end()).isScrambled();
        if (generated && length >= 20) {
            return isAtLeast(name.trailed() || name.is(Words.COOKIE) ? STATED : IMPLIED);
        }
        // Forty hex digits in capitals are a GPG key's fingerprint.
        boolean fingerprint = length == 40 && Spelling.of(text, value.start(), value.end()).upper > 0;
        return shape == Shape.HEX && length >= 24 && isAtLeast(STATED) && !fingerprint;
    }

    private boolean acceptsDoubtful(Shape shape, Name name, Text text, Value value) {
        if (isCode(text, value) && this != CERTAIN) {
            return false;
        }
        if (shape == Shape.MIXED) {
            // After a word this may be the verb, as in "all checks pass: build-7".
            boolean verb =
                    !name.compound() && Text.isLower(text.at(name.start() - 2)) && text.at(name.start() - 1) == ' ';
            boolean slug = text.find('-', value.start(), value.end()) >= 0 || value.end() - value.start() < 8;
            return isAtLeast(name.trailed() || (verb && slug) ? CERTAIN : STATED);
        }
        return shape == Shape.STRONG ? isAtLeast(BESIDE) : shape == Shape.RANDOM && isAtLeast(STATED);
    }

    private boolean acceptsPassword(Shape shape, Text text, Value value) {
        int length = value.end() - value.start();
        if (!isAtLeast(STATED) && !value.quoted() && isCode(text, value)) {
            return false;
        }
        if (shape == Shape.STRONG) {
            return true;
        }
        if (shape == Shape.RANDOM) {
            return isAtLeast(IMPLIED)
                    || Spelling.of(text, value.start(), value.end()).isScrambled();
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
            return isAtLeast(STATED) || (this == BESIDE && value.quoted());
        }
        boolean inQuotes = value.quoted() && text.at(value.end()) != '`';
        if (shape == Shape.WORD) {
            boolean remark = this == ASSIGNED && Text.isUpper(text.at(value.start())) && text.at(value.end()) == '.';
            boolean stated = isAtLeast(STATED) && length >= 5 && (value.quoted() || (value.isLast(text) && !remark));
            return (length >= 4 && this == CERTAIN) || stated || (this == BESIDE && inQuotes);
        }
        boolean plain =
                text.find('_', value.start(), value.end()) < 0 && text.find('.', value.start(), value.end()) < 0;
        return shape == Shape.IDENTIFIER && plain && (this == CERTAIN || (isAtLeast(STATED) && inQuotes));
    }

    private boolean acceptsToken(Shape shape, Name name, Text text, Value value) {
        int length = value.end() - value.start();
        if (shape == Shape.RANDOM) {
            return isAtLeast(BESIDE)
                    || Spelling.of(text, value.start(), value.end()).isScrambled();
        }
        if (shape == Shape.HEX) {
            // These are the lengths of commit ids and digests.
            return isAtLeast(length == 40 || length == 64 ? BESIDE : IMPLIED);
        }
        if (shape == Shape.UUID) {
            return isAtLeast(BESIDE);
        }
        if (shape == Shape.STRONG) {
            boolean chosen = name.is(Words.SECRET)
                    || Spelling.of(text, value.start(), value.end()).readsLessThan(55);
            return this == CERTAIN || (isAtLeast(BESIDE) && chosen && !isCode(text, value));
        }
        if (shape == Shape.MIXED && isAtLeast(STATED)) {
            Spelling spelling = Spelling.of(text, value.start(), value.end());
            boolean generated = length >= 12 && spelling.joiners <= 1 && spelling.isScrambled();
            boolean chosen = length >= 8 && (this == CERTAIN || (name.is(Words.SECRET) && spelling.joiners == 0));
            return generated || chosen;
        }
        return shape == Shape.PHRASE && this == CERTAIN && name.is(Words.SECRET);
    }

    /** Tells whether a number counts something, as in "4096 bits". */
    private static boolean isCount(Text text, Value value) {
        int unit = value.next() + 1;
        return text.at(value.end()) == ' ' && (Words.roles(text, unit, text.skipLetters(unit, 12)) & Words.TERM) != 0;
    }

    /** Tells whether a value has the punctuation of an expression, an image's tag or a path. */
    private static boolean isCode(Text text, Value value) {
        for (int i = value.start(); i < value.end(); i++) {
            if (text.isOneOf(i, "([<>;:/\\") || (text.at(i) == '=' && i < value.end() - 2)) {
                return !Spelling.of(text, value.start(), value.end()).isScrambled() || value.end() - value.start() < 16;
            }
        }
        return false;
    }

    private static boolean isObjectId(Text text, Value value) {
        int end = text.skipLetters(value.start(), 10);
        return text.isOneOf(end, "_-") && (Words.roles(text, value.start(), end) & Words.ID_PREFIX) != 0;
    }
}
