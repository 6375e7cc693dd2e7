package dev.repomem.secrets;

/**
 * How programs take a password. A flag such as {@code --password} needs no row, because it tells by its name.
 *
 * <p>To add a program, put it in a row in lower case, and add a command to the tests. A row is some programs, a colon,
 * and rules. A rule is the start of an argument, and then one char that says where the password is:
 *
 * <ul>
 *   <li>{@code -p_}: in the next argument, or joined to the flag.
 *   <li>{@code -p+}: joined to the flag.
 *   <li>{@code -u:}, {@code -U%}, {@code -u,}: in the flag's value, after a user and that char.
 *   <li>{@code add_user2}: in the second argument after that one, flags aside. A bare digit counts from the program.
 *   <li>{@code @}: in an argument {@code user/password@database}.
 *   <li>{@code |}: in the last argument, if it is piped to one of the {@link #READERS}.
 *   <li><code>&lt;</code>: in the quoted text that is piped to the program.
 * </ul>
 */
final class CommandTable {
    static final String ROWS = """
            mysql mysqldump mysqladmin mysqlimport mysqlsh mariadb mariadb-dump 7z 7za rar unrar: -p+
            sshpass login mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh cypher-shell: -p_
            redis-cli valkey-cli keydb-cli: -a_
            curl http https xh etcdctl: -u: --user: -U: --proxy-user: -a: --auth:
            ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd beeline: -w_
            security: -w_ -p_ -P_
            sqlcmd bcp isql osql zip unzip ipmitool mosquitto_pub mosquitto_sub: -P_
            ssh-keygen: -N_ -P_
            openssl: -k_
            snmpwalk snmpget: -A_ -X_
            smbclient rpcclient: -U%
            lftp: -u,
            sqlplus expdp impdp rman: @
            htpasswd: -b3 -cb3 -Bb3 -nb2
            rabbitmqctl: add_user2 change_password2
            net: /user:1 /USER:1 \\\\1 user2
            convertto-securestring: 1 <
            psexec twine certutil: -p_
            enable: secret2 password2
            wpa_passphrase: 2
            mc: set4
            nuget: -k_
            signtool schtasks: /p_ /rp_
            cf: auth2
            wandb cargo: login1
            snyk: auth1
            acl: >+
            codecov: -t_
            aws: --secret-string_
            snmp-server: community1
            echo printf: |
            """;

    /** What marks a command that reads a password from its input. */
    static final String READERS = "--password-stdin,sudo -S,chpasswd,passwd,--with-token,kinit";

    private CommandTable() {}

    /** Returns the programs' names, with spaces between them. */
    static String programs() {
        StringBuilder names = new StringBuilder();
        for (int row = 0; row < ROWS.length(); row = ROWS.indexOf('\n', row) + 1) {
            names.append(ROWS, row, ROWS.indexOf(':', row)).append(' ');
        }
        return names.toString();
    }
}
