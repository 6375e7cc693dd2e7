package dev.repomem.database;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Objects;

/** The database could not be reached, or refused a statement. The message is fit to show to any caller. */
public final class DatabaseException extends UncheckedIOException {
    private final String state;
    private final boolean outage;

    DatabaseException(SQLException cause) {
        this(describe(cause), stateOf(cause), isOutage(cause));
    }

    private DatabaseException(String message, String state, boolean outage) {
        super(message, new IOException(message));
        this.state = state;
        this.outage = outage;
    }

    /** Tells whether the database is down or overloaded, so that the same call may succeed later. */
    public boolean isOutage() {
        return outage;
    }

    /** Returns the SQLSTATE code, such as 23505 for a repeated key, or an empty text. */
    public String state() {
        return state;
    }

    private static String stateOf(SQLException e) {
        return Objects.requireNonNullElse(e.getSQLState(), "");
    }

    private static boolean isOutage(SQLException e) {
        return e instanceof SQLTransientConnectionException || stateOf(e).matches("08...|57P0.|53300");
    }

    /** The server's own words are left out: they can quote a value. */
    private static String describe(SQLException e) {
        String state = stateOf(e).isEmpty() ? "" : " (SQLSTATE " + stateOf(e) + ")";
        return isOutage(e)
                ? "The database cannot be reached" + state + "; try again in a moment"
                : "The database refused a statement" + state + "; its log has the cause";
    }
}
