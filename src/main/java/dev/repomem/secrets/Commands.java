package dev.repomem.secrets;

import java.util.Locale;

/** Finds passwords behind the short flags of known programs. A flag such as {@code --password} tells by its name. */
final class Commands {
    /**
     * A row is some programs, a colon, and how they take a password. To add a program, put it in a row.
     *
     * <ul>
     *   <li>{@code -p_} is a flag whose value is the next argument, or is joined to it.
     *   <li>{@code -p+} is a flag whose value must be joined to it.
     *   <li>{@code -u:} and {@code -U%} are flags whose value is a user, that separator and the password.
     *   <li>{@code /} is an argument {@code user/password@database}.
     *   <li>{@code -b$} is a flag or a subcommand after which the last argument is the password.
     *   <li>{@code |} prints its argument, which is a password if it is piped to a program that reads one.
     * </ul>
     */
    private static final String ROWS = """
            mysql mysqldump mysqladmin mysqlimport mysqlsh mariadb mariadb-dump 7z 7za rar unrar: -p+
            sshpass login mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh cypher-shell: -p_
            redis-cli valkey-cli keydb-cli: -a_
            curl http https xh: -u: --user: -U: --proxy-user: -a: --auth:
            ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd beeline security: -w_
            sqlcmd bcp isql osql zip unzip ipmitool mosquitto_pub mosquitto_sub: -P_
            ssh-keygen: -N_ -P_
            openssl: -k_
            snmpwalk snmpget: -A_ -X_
            smbclient rpcclient: -U%
            lftp: -u,
            sqlplus expdp impdp rman: /
            htpasswd: -b$
            rabbitmqctl: add_user$ change_password$
            echo printf: |
            """;

    private static final String[] READERS = {
        "--password-stdin", "sudo -S", "chpasswd", "passwd", "--with-token", "kinit"
    };
    private static final int MOST_ARGUMENTS = 24;
    private static final int REACH = 400;

    private Commands() {}

    /** Returns the programs' names, with spaces between them. */
    static String programs() {
        StringBuilder names = new StringBuilder();
        for (int row = 0; row < ROWS.length(); row = ROWS.indexOf('\n', row) + 1) {
            names.append(ROWS, row, ROWS.indexOf(':', row)).append(' ');
        }
        return names.toString();
    }

    static void read(Text text, int start, int end, Findings findings) {
        if (text.at(end) != ' ') {
            return;
        }
        String[] rules = rules(text.slice(start, end).toLowerCase(Locale.ROOT));
        int at = end;
        Value last = new Value(end, end, end, false);
        boolean wantsLast = false;
        for (int count = 0; count < MOST_ARGUMENTS && at < end + REACH; count++) {
            at = text.skipBlanks(at);
            if (text.has(at, "\\\n")) {
                at += 2;
                continue;
            }
            if (text.at(at) == '|' && rules[0].equals("|")) {
                piped(text, last, at, findings);
            }
            if (text.isLineEnd(at) || text.isOneOf(at, "|;&`>") || isOtherProgram(text, at, count)) {
                break;
            }
            last = Value.at(text, at);
            for (String rule : rules) {
                if (rule.endsWith("$")) {
                    wantsLast |= text.has(at, rule.substring(0, rule.length() - 1))
                            || (rule.length() == 3
                                    && text.at(at) == '-'
                                    && text.find(rule.charAt(1), at, last.end()) > 0);
                } else if (argument(text, rule, at, last, findings)) {
                    return;
                }
            }
            at = Math.max(at + 1, last.next());
        }
        if (wantsLast) {
            findings.offerPassword(Clue.IMPLIED, last);
        }
    }

    private static String[] rules(String program) {
        int at = ROWS.indexOf(program);
        while ((at > 0 && ROWS.charAt(at - 1) > ' ') || " :".indexOf(ROWS.charAt(at + program.length())) < 0) {
            at = ROWS.indexOf(program, at + 1);
        }
        return ROWS.substring(ROWS.indexOf(':', at) + 2, ROWS.indexOf('\n', at)).split(" ", -1);
    }

    /** Tells whether the flags from here on belong to another program, as those of {@code sshpass -e ssh -p 22} do. */
    private static boolean isOtherProgram(Text text, int at, int count) {
        return count > 0 && (text.has(at, "ssh ") || text.has(at, "docker ") || text.has(at, "mkdir "));
    }

    private static boolean argument(Text text, String rule, int at, Value argument, Findings findings) {
        if (rule.equals("/")) {
            int slash = text.find('/', argument.start() + 1, argument.end());
            int database = slash < 0 ? -1 : text.find('@', slash, argument.end());
            int end = database < 0 ? argument.end() : database;
            return slash > 0 && findings.offerPassword(Clue.STATED, Value.between(slash + 1, end));
        }
        int flagEnd = at + rule.length() - 1;
        if (flagEnd == at || text.at(at) != '-' || !text.has(at, rule.substring(0, rule.length() - 1))) {
            return false;
        }
        char style = rule.charAt(rule.length() - 1);
        boolean joined = text.at(flagEnd) > ' ';
        if (style == '+' && !joined) {
            return false;
        }
        Value value = Value.at(text, text.skipBlanks(text.skip(flagEnd, "=", 1)));
        if (style != '+' && style != '_') {
            int separator = text.find(style, value.start(), Math.min(text.length(), value.end() + 1));
            if (separator < 0 || (value.quoted() && separator >= value.end())) {
                return false;
            }
            value = value.after(text, separator);
        }
        // Ports and user ids follow the same flags.
        boolean port = value.shape(text) == Shape.NUMBER && value.end() - value.start() <= 5;
        boolean longFlag = joined && style == '_' && !value.quoted() && value.shape(text) == Shape.WORD;
        return !port && !longFlag && findings.offerPassword(Clue.CERTAIN, value);
    }

    private static void piped(Text text, Value printed, int pipe, Findings findings) {
        for (int at = pipe + 1; at < pipe + 120 && text.at(at) != '\n'; at++) {
            for (String reader : READERS) {
                if (text.at(at - 1) == ' ' && text.has(at, reader)) {
                    int colon = reader.equals("chpasswd") ? text.find(':', printed.start(), printed.end()) : -1;
                    findings.offerPassword(Clue.CERTAIN, colon < 0 ? printed : printed.after(text, colon));
                    return;
                }
            }
        }
    }
}
