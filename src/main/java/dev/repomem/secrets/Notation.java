package dev.repomem.secrets;

/** Knows the values that stand where a credential would and are none: references, code, paths and public keys. */
final class Notation {
    /** Values that start like this point at a credential, or are public by design. */
    private static final String[] HARMLESS_STARTS = """
            ${ $( {{ #{ %( %{ <% <? @{ ~/ ./ ../ -- arn: vault: ssm: env: file: ref+ secretref: keyring: ENC[ ENC( \
            sha1- sha256- sha384- sha512- sha1: sha256: sha512: SHA256: MD5: md5: $2a$ $2b$ $2y$ $argon $1$ $5$ $6$ \
            $y$ $apr1$ $pbkdf2 $scrypt $env: pbkdf2_ pk_live_ pk_test_ pk.eyJ phc_ sb_publishable_ age1 ssh- AAAAB3Nza \
            AAAAC3Nza AAAAE2Vj MIIBIjAN MFkwEwYH MCowBQYD projects/ secret/ secrets/ secrets. kv/ process.env \
            Ctrl+ Cmd+ Alt+ Shift+""".split(" ", -1);

    private Notation() {}

    /** Tells whether a value is harmless by its first and last chars, however random the rest is. */
    static boolean isReference(String value) {
        char first = value.charAt(0);
        for (String start : HARMLESS_STARTS) {
            if (start.charAt(0) == first && value.startsWith(start)) {
                // A generated value may start with two hyphens by chance; a flag goes on in lower case.
                return !start.equals("--") || value.charAt(2) == '-' || Text.isLower(value.charAt(2));
            }
        }
        char last = value.charAt(value.length() - 1);
        return value.contains("://")
                || value.indexOf('\uFFFD') >= 0
                || value.contains("${")
                || value.contains("{{")
                || value.contains(")=(")
                || value.contains(".apps.google")
                || (first == '<' && last == '>')
                || (first == '[' && last == ']')
                || (first == '{' && last == '}')
                || (first == '%' && last == '%');
    }

    /** Tells whether a value is a variable, a call, a path, an address or the start of a placeholder. */
    static boolean isCode(String value, Text text, int end, Spelling spelling) {
        char first = value.charAt(0);
        boolean words = !spelling.readsLessThan(55);
        if (first == '$') {
            boolean variable = spelling.digits == 0 || spelling.upper == spelling.letters;
            return variable && (spelling.symbols == 1 || words);
        }
        if ("<[{%&*!@:#-".indexOf(first) >= 0 && spelling.digits == 0 && !spelling.isScrambled()) {
            return true;
        }
        if ((first == '#' || first == '@')
                && spelling.upper == 0
                && spelling.symbols == 1
                && spelling.joiners > 0
                && words) {
            // A chat's channel or member.
            return true;
        }
        int bracket = Math.max(value.indexOf('('), Math.max(value.indexOf('['), value.indexOf('<')));
        boolean closed = ")]>([".indexOf(value.charAt(value.length() - 1)) >= 0;
        boolean terse = spelling.upper == 0 && spelling.digits <= 1 && spelling.symbols <= 2;
        if (bracket > 0 && (words || terse) && (closed || spelling.digits == 0)) {
            return true;
        }
        if (words && (value.contains("->") || value.contains("::") || value.contains(":\\"))) {
            return true;
        }
        if (value.indexOf('/') >= 0
                && spelling.symbols == 0
                && (words || (spelling.upper == 0 && !Text.isDigit(first)))) {
            return first == '/' || spelling.joiners >= 2 || spelling.digits == 0;
        }
        int host = end - value.length() + value.indexOf('@') + 1;
        if (value.indexOf('@') > 0 && end - host >= 7 && text.skip(host, "0123456789.", 15) == end) {
            return text.find('.', host, end) > 0;
        }
        int dot = value.lastIndexOf('.');
        int type = end - value.length() + dot + 1;
        return dot > 0 && !spelling.isScrambled() && (Words.roles(text, type, end) & Words.FILE_TYPE) != 0;
    }
}
