package dev.repomem.hosting;

import dev.repomem.database.Database;
import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The bearer tokens of the HTTP server. Thread-safe. A token that is revoked fails its very next check, anywhere. */
public final class Tokens {
    /** The detector knows this prefix, so a token that strays into an entry or a log is masked. */
    private static final String PREFIX = "rmem_";

    private static final int TOKEN_BYTES = 32;
    private static final int ID_BYTES = 8;
    private static final int LONGEST_NAME = 200;
    private static final Pattern TOKEN = Pattern.compile(PREFIX + "[0-9a-f]{" + 2 * TOKEN_BYTES + "}");
    private static final Pattern EMAIL = Pattern.compile("[^ <>@]+@[^ <>@]+");
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Grants grants;
    private final Clock clock;

    /** What a token is asked for. The author and e-mail go into its commits. */
    public record Order(String name, String author, String email, List<String> projects, Set<Caller.Right> rights) {}

    private Tokens(Grants grants, Clock clock) {
        this.grants = grants;
        this.clock = clock;
    }

    /** Keeps them in the database if there is one, and otherwise in a file in the repomem home. */
    public static Tokens in(Optional<Database> database, Environment environment, Clock clock) {
        Path file = environment.repomemHome().resolve("server/tokens.json");
        return new Tokens(database.isPresent() ? new GrantTable(database.get()) : new GrantFile(file), clock);
    }

    /** Returns the new token, which cannot be had again. */
    public String create(Order order) throws IOException {
        check(order);
        String token = PREFIX + randomHex(TOKEN_BYTES);
        List<String> projects = order.projects().stream().distinct().toList();
        Caller caller = new Caller(randomHex(ID_BYTES), order.author(), order.email(), projects, order.rights());
        Instant now = clock.instant().truncatedTo(ChronoUnit.SECONDS);
        if (!grants.add(new Grant(order.name(), Grant.hashOf(token), now, caller))) {
            throw new UserError("There is a token called '" + order.name() + "' already")
                    .withHint("Revoke it first, or choose another name and give the person's with --author.");
        }
        return token;
    }

    /** Returns what is known of each token, by name. */
    public List<Grant> list() throws IOException {
        return grants.all().stream().sorted(Comparator.comparing(Grant::name)).toList();
    }

    public void revoke(String name) throws IOException {
        if (!grants.remove(name)) {
            throw new UserError("No token is called '" + OneLine.of(name, LONGEST_NAME) + "'")
                    .withHint("`repomem token list` shows the names.");
        }
    }

    /** Only hashes are compared, so the time that this takes tells nothing about a token. */
    public Optional<Grant> check(String token) throws IOException {
        return TOKEN.matcher(token).matches() ? grants.withHash(Grant.hashOf(token)) : Optional.empty();
    }

    private static void check(Order order) {
        for (String name : List.of(order.name(), order.author())) {
            // Git drops angle brackets from an author, and refuses one that is all punctuation.
            if (!isPlain(name) || name.matches(".*[<>].*") || name.codePoints().noneMatch(Character::isLetterOrDigit)) {
                throw refusal(
                        name,
                        "a name",
                        "Give one line of at most " + LONGEST_NAME + " characters, with a letter and without < or >.");
            }
        }
        if (!isPlain(order.email()) || !EMAIL.matcher(order.email()).matches()) {
            throw refusal(
                    order.email(),
                    "an e-mail address",
                    "Give the address for the person's commits, as in ada@example.com.");
        }
        for (String project : order.projects()) {
            if (!isPlain(project) || project.matches("\\.\\.?|.*[/\\\\*].*")) {
                throw refusal(
                        project, "a project's name", "Name each project as the server does: no path, URL or wildcard.");
            }
        }
    }

    private static boolean isPlain(String text) {
        return !text.isEmpty() && text.equals(OneLine.of(text, LONGEST_NAME));
    }

    private static UserError refusal(String value, String what, String hint) {
        return new UserError("'" + OneLine.of(value, 80) + "' is not " + what).withHint(hint);
    }

    private static String randomHex(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
