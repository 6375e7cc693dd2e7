package dev.repomem.database;

import dev.repomem.system.Environment;
import dev.repomem.system.UserError;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.ds.PGSimpleDataSource;

/** Turns the {@code database_url} setting, in libpq's form or JDBC's, into a source of connections. */
final class Address {
    private static final Pattern URL = Pattern.compile(
            "(?:jdbc:)?postgres(?:ql)?://(?:([^:@/?]*)(?::([^/?]*))?@)?([^@/?]+)/([^@/?]+)(?:\\?(.*))?");

    /** The driver logs a URL that it cannot read. The field keeps the logger, and with it its level, alive. */
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

    /** A parameter of the URL beats these. Without the timeouts, a database that has vanished would hold calls for ever. */
    private static final String DEFAULTS =
            "ApplicationName=repomem&connectTimeout=5&socketTimeout=120&tcpKeepAlive=true";

    private Address() {}

    static PGSimpleDataSource parse(String url) {
        DRIVER_LOG.setLevel(Level.OFF);
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw malformed();
        }
        PGSimpleDataSource source = new PGSimpleDataSource();
        try {
            // The user goes into the URL, since the driver picks a line of .pgpass while it reads that.
            String user = parts.group(1) == null
                    ? ""
                    : "&user=" + parts.group(1).replace("+", "%2B").replace("&", "%26");
            String parameters = DEFAULTS + user + (parts.group(5) == null ? "" : "&" + parts.group(5));
            source.setUrl("jdbc:postgresql://" + parts.group(3) + "/" + parts.group(4) + "?" + parameters);

            if (parts.group(2) != null) {
                source.setPassword(decode(parts.group(2)));
            }
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
        source.setLogServerErrorDetail(false);
        source.setCurrentSchema(String.join(",", Migrations.KEPT, Migrations.INDEX, "public"));
        return source;
    }

    /** The driver would look in the account's folder, which need not be {@code $HOME}. It has no setting but this global one. */
    static void findPasswordsIn(Environment environment) {
        System.setProperty(
                "org.postgresql.pgpassfile",
                environment
                        .variable("PGPASSFILE")
                        .orElse(environment.home().resolve(".pgpass").toString()));
    }

    private static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    private static UserError malformed() {
        return new UserError("The setting database_url is not a PostgreSQL URL")
                .withHint(
                        "Write it as postgresql://USER:PASSWORD@HOST:5432/DATABASE, and percent-encode any of @ / ? % in"
                                + " the password.");
    }
}
