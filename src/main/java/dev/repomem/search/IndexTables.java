package dev.repomem.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.database.Database;
import dev.repomem.database.DatabaseException;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.function.Supplier;

/** Runs work on the index's tables, and makes them again if somebody has dropped them. Thread-safe. */
final class IndexTables {
    private static final String NO_SUCH_TABLE = "42P01";

    private final Database database;

    IndexTables(Database database) {
        this.database = database;
    }

    /** See {@link Database#read}. */
    <T> T read(Database.Work<T> work) {
        return despiteDrop(() -> database.read(work));
    }

    /** See {@link Database#transaction}. */
    <T> T transaction(Database.Work<T> work) {
        return despiteDrop(() -> database.transaction(work));
    }

    /** Texts and terms are kept as bytes: they may hold a NUL, and must sort and compare alike in every locale. */
    static byte[][] bytes(Collection<String> texts) {
        return texts.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    }

    static int[] numbers(Collection<Integer> numbers) {
        return numbers.stream().mapToInt(Integer::intValue).toArray();
    }

    private <T> T despiteDrop(Supplier<T> work) {
        try {
            return work.get();
        } catch (DatabaseException e) {
            if (!e.state().equals(NO_SUCH_TABLE)) {
                throw e;
            }
            restore();
            return work.get();
        }
    }

    /** Why this fails is for the operator, and not for whoever happened to search. */
    private void restore() {
        try {
            database.migrate();
        } catch (UserError e) {
            throw new UncheckedIOException(e.problem(), new IOException(e.problem()));
        }
    }
}
