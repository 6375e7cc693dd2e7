package dev.repomem.secrets;

/**
 * The words that the detector knows, by role.
 *
 * <p>To teach it a word, add the word in lower case to the row of its role, and add a sentence that needs it to the
 * tests. A word may stand in several rows. Identifiers are split first, so {@code password} also covers {@code
 * DB_PASSWORD} and {@code adminPassword}.
 */
final class WordTable {
    record Row(int role, String words) {}

    /** Telling words that count at the end of a longer word too, as in {@code PGPASSWORD}. */
    static final String GLUED = "password passwd passphrase passwort pwd secret token apikey";

    /** Words for password in scripts that put no spaces around them. */
    static final String UNSPACED_PASSWORD = "密码 密碼 口令 パスワード 비밀번호";

    /** Endings that make an unknown word a part of talk, as in "the password is rotated". */
    static final String[] ENDINGS =
            "ed ing ly able ible ive ous less tion sion ment ness ful ical ial ary ory ever".split(" ", -1);

    /** Words that may follow a password that is itself a plain word: "the password is X on all machines". */
    static final String[] QUALIFIERS = """
            for on in at and but so until since when if because everywhere now this today btw please - – —""".split(" ", -1);

    /** Links after which a plain word cannot be told from talk, because {@link #ENDINGS} knows only English. */
    static final String FOREIGN_LINKS = "ist est es é è är er on это";

    /** Words after which "the password X" gives the password, and does not start a longer noun. */
    static final String MEANS = "with using use uses has have and enter type try share shares";

    /** The last words of the names of functions that take a password or a key. */
    static final String CONNECTORS = """
            connect connection bind login authenticate credential credentials auth mysqli pdo begin sign hmac
            fernet superuser client sdk algoliasearch""";

    /** Words that hand a value over. Any other word before it more likely says what it is: "restart worker01". */
    static final String LEADS = """
            use uses using used with try tried type enter paste pasted put give gave given pass send sent set supply \
            provide need needs take takes accepts expects wants requires got carry remember me us you that""";

    /** Words after which "pass" is short for password. */
    static final String GUARDED = "db database admin root sudo ssh ftp smtp vpn wifi keystore truststore";

    /** Words after which "key" means a password. */
    static final String NETWORKS = "wi-fi wifi wlan ssid wpa wep wireless hotspot pre-shared preshared";

    /** The accounts that software ships with: "admin:X" and "sa / X" give their password. */
    static final String ACCOUNTS = "admin administrator root sa elastic postgres neo4j guest api pi ubuntu sysadmin";

    /** Words that make "key" harmless, but not "token". */
    static final String ISSUERS = "project registry site host redis kafka bucket";

    /** Words of a project's history, near which hex digits are more likely a commit's id. */
    static final String HISTORY = """
            fix fixed fixes bug regression landed introduced revert reverted broke broken bisect cherry rebase \
            checkout deployed backported pinned patch git main master test tests""";

    /** Words for things whose ids stand near their credentials: "the key for workspace X". */
    static final String OWNERS =
            "user customer client account org organization team workspace project cluster document";

    /** A refusal makes a token of a generated value nearby: "on a 401, try X". */
    static final String REFUSALS = "401 403";

    static final Row[] ROWS = {
        // Telling words: a value beside one may be a credential.
        new Row(Words.PASSWORD, """
                password passwd passphrase passcode pass pw pwd pword psw pswd psk passkey storepass keypass dbpass
                pgpass sshpass requirepass masterauth rootpw bindpw identified passwort kennwort passe mdp
                contraseña contrasena clave senha wachtwoord lösenord salasana hasło haslo heslo jelszó parola şifre
                пароль lösenordet passordet passord adgangskode mnemonic phrase community p"""),
        new Row(Words.PIN, "pin passcode"),
        new Row(
                Words.TOKEN,
                "token bearer ssws authorization auth pat jwt apikey accesskey secretkey accountkey токен"),
        new Row(Words.SECRET, "secret credential pepper totp hmac privatekey privkey masterkey salt seed"),
        new Row(Words.KEY, "key schlüssel clé chave ключ licence license"),
        new Row(Words.LOGIN, """
                creds credentials credential login logon signin log sign authenticate authenticates account
                protected locked secured unlock unlocks unseal decrypt encrypted logs logged signs binds"""),
        new Row(Words.COOKIE, "cookie session sessionid sessid jsessionid phpsessid sid"),
        // Telling only near a value that could hardly be anything but a password.
        new Row(Words.ACCESS, """
                admin administrator root user username superuser sudo connect ssh sftp ftp rdp vnc vpn wifi keystore
                truststore access enter type prompted prompts asks asked opens api register registers"""),
        // Telling only as the name of a URL's parameter.
        new Row(Words.PARAMETER, "sig signature code appid sas"),
        // Telling only before a name and password in base 64.
        new Row(Words.SCHEME, "basic"),
        // Telling words that often mean something else.
        new Row(Words.AMBIGUOUS, """
                pass pwd passe passkey clave parola auth pat authorization pepper hmac account salt p"""),
        // Before "key", these make it as telling as "token".
        new Row(Words.PRIVATE, """
                api secret access private master encryption auth app application account admin license licence
                subscription service client shared preshared consumer integration routing write ingest hmac jwt
                webhook recovery unseal root storage session aes activation wifi wpa deploy developer bot
                sdk agent server"""),
        // Before "key" or "token", these make it harmless.
        new Row(Words.PUBLIC, """
                public pub publishable cache primary foreign partition sort row shard idempotency idempotence gpg
                pgp kms host site lookup object dedupe dedup map hash unique composite index project issue
                translation page next continuation pagination cursor sync cancellation design registry lock flag
                redis bucket message correlation verification verify recv apt fencing resume change kafka react
                entity record"""),
        // Before "code", "phrase" or "seed", these make it a credential.
        new Row(
                Words.UNLOCKING,
                "pass seed secret recovery backup access door alarm unlock gate fa mfa otp totp wallet"),
        // After a telling word, these make it talk about a credential: "password policy", TOKEN_URL.
        new Row(Words.ABOUT, """
                id ids name names file files path dir url uri endpoint length len size min max ttl timeout expiry
                expiration lifetime age policy policies reset field fields input prompt manager hash hashes hashing
                digest type format count limit limits budget usage rotation refresh change changes fix bug test
                tests page form flow service server store storage provider prefix suffix ref arn version algorithm
                strength rules validation check hint label fingerprint pair command cmd helper stdin env var
                variable authentication method mode enabled required error failure scanning scanner bucket cache
                encoder alias location pattern regex handling handler leak branch commit migration support issuer
                audience scope scopes middleware module class screen email link complexity history recovery
                protection exchange ring vault binding code column table contract address inventory list doc docs
                state sync grant fallback box dialog modal generator meter checker database entry lockout
                reuse spray attack toggle verifier validator widget wizard workflow logic feature setup step management"""),
        // Just before a value, these say that it is not a credential: "commit 3f2a…".
        new Row(Words.LABEL, """
                commit commits sha rev revision hash digest checksum md fingerprint thumbprint id ids uuid guid etag
                trace span tag version branch ticket issue pr build release image named called tenant serial kid
                merge merged pod container job run request correlation public publishable username see nonce slug
                hostname host profile channel sku crc ulid uid"""),
        new Row(
                Words.LINK,
                "is was are be been being becomes remains reads equals ist lautet est es é è är er on это read"),
        // These link less firmly: "when asked for the password, type X".
        new Row(Words.ENTER, "type enter use try paste"),
        // These may stand between a link and its value.
        new Row(Words.FILLER, """
                now still just currently simply always actually literally temporarily either both set back value
                here follows below following probably usually also today again body protected"""),
        new Row(Words.PREPOSITION, """
                for of on at to in from with as by using under via into für pour de du del para da do di voor для"""),
        new Row(Words.CLAUSE, """
                and but or when whenever if because so while unless since after before until then though where"""),
        // These make "to" a link.
        new Row(Words.CHANGE, """
                set sets setting change changed changing reset rotate rotated update updated switch switched default
                defaults regenerated rolled reverted went"""),
        // These bring a telling word back in a later clause: "it is now …".
        new Row(Words.PRONOUN, "it one value new mine ours"),
        new Row(Words.ARTICLE, "the our my your a an their its his her"),
        // A value with one of these words in it stands in for a credential.
        new Row(Words.STAND_IN, """
                your yours example placeholder changeme changeit replace replaceme redacted removed masked hidden
                here todo tbd fixme dummy fake sample insert paste xxx yyy foo bar foobar omitted yourpassword"""),
        // What software ships with, and everybody knows.
        new Row(Words.DEFAULT, "postgres root admin guest test user mysql redis dev demo"),
        // These are often written with a number, and are no password even so: SHA-256, 12-character.
        new Row(Words.TERM, """
                sha md aes rsa des utf base argon pbkdf bcrypt scrypt hmac hs rs es ed ecdsa oauth pkcs tls ssl http
                https ipv ec wpa fido fa bit bits byte bytes char chars character characters digit digits day days
                hour hours min minutes ms sec seconds gcm cbc ascii latin iso rfc cve ntlm scram id rc beta alpha
                varchar int uint java python node jdk log k s v x h m d j kb mb gb st nd rd th eu us ap east west
                central north south win ubuntu chrome firefox safari ios iphone android macos windows debian rhel
                centos office luks chacha poly yubikey"""),
        // What a password is said to be, when it is not being told. Words ending in -ed, -ly and the like need no row.
        new Row(Words.COMMON, """
                not no yes none null nil true false empty blank unset undefined unknown wrong right correct
                incorrect invalid valid bad good fine ok okay weak strong long short old same different optional
                mandatory necessary safe unsafe secure insecure random unique private sensitive plain plaintext
                cleartext clear text string str number integer boolean bool object any some all each every only
                never ever too very there elsewhere somewhere nowhere everywhere anywhere above this that these
                those what which who why how they them you we me he she i up down out off over away gone lost sent
                kept known shown given taken written broken stolen chosen forgotten seen read made put held told
                left done got get has have had does did will would can could should must may might need needs use
                uses works fails ask try enter static dynamic stale live dead due enough ready simple easy hard
                complex case common shared local remote global temporary permanent secret present absent current
                first last next other another more less much many few one two three such like than well flag option
                argument parameter arg args param config settings data info keychain keyring bitwarden lastpass
                keepass doppler ldap sso saml kerberos okta auto manual disable enable allow deny include omit write
                inherit prompt skip fail failed error success output result return self lowercase uppercase numeric
                alphanumeric hex binary opaque obsolete legacy standard free open silent visible fixed stdin env
                environment about without per mandatory twice once too soon later yet already anyway instead
                otherwise please sudo important sufficient irrelevant redundant urgent inconsistent identical
                personal confidential critical normal special internal external trivial problem thing part reason
                step way time yesterday tomorrow ditto likewise fresh strict full partial minimal automatic specific
                generic constant persistent equivalent dependent independent transparent relevant separate unclear
                unsure junk garbage nonsense trash small large big huge tiny complete active inactive reused cheap
                slow fast flaky brittle hardcoded ephemeral bogus overkill moot dormant transient volatile implicit
                explicit arbitrary unavailable unset intact corrupt incomplete insufficient inadequate adequate
                compliant vulnerable robust solid decent terrible awful lame silly obvious evident apparent tricky
                messy ugly odd weird strange unusual typical universal individual mutual symmetric asymmetric
                deterministic cryptic dummy mock theirs hers ours mine readonly offline online upstream downstream
                built rebuilt overwritten overridden rewritten thrown withdrawn frozen bound found split cut shut
                stuck spent meant brought caught drawn leaked unsent unseen unread longer shorter stronger weaker
                simpler safer older newer better worse best worst similar distinct consistent uniform exempt subject
                prone liable somehow sometimes often seldom almost rather quite indeed maybe perhaps behind inside
                outside within between beyond across through against low high"""),
        // Prefixes of ids that are safe to show, as in cus_9f….
        new Row(Words.ID_PREFIX, """
                price prod cus sub acct ch pi pm in evt txn cs seti si re po tr req msg user usr org team proj prj
                ws run job file asst thread call toolu resp chatcmpl batch dpl build order ord inv pk pub phc id
                trace commit sha cache tmp app client plan item doc node sess session"""),
        // Prefixes that mark a token of a vendor that has no row in TokenTable.
        new Row(Words.TOKEN_PREFIX, "sk key secret sec token tok pat api apikey live ak rk priv access"),
        new Row(Words.FILE_TYPE, """
                txt md yml yaml json xml toml ini conf cfg env pem key crt pub jks gpg enc kdbx properties sh py js
                ts java go rb rs php html log csv sql tf tfvars jar zip gz pdf png com org net io dev test local
                internal"""),
        new Row(Words.PROGRAM, CommandTable.programs()),
    };

    private WordTable() {}
}
