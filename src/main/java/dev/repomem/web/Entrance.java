package dev.repomem.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Trades a one-time key for a cookie. Thread-safe.
 *
 * <p>A browser sends a host's cookies to all its ports. So the page lives under a random path, and the cookie is bound
 * to that: no other program on this machine is handed it, and two pages do not displace each other's.
 */
final class Entrance {
    private static final String COOKIE = "repomem=";
    private static final SecureRandom RANDOM = new SecureRandom();

    private final URI root;
    private final Consumer<URI> newLinks;
    private final String home = "/" + random(9) + "/";
    private final String pass = random(32);
    private @Nullable String key;

    Entrance(URI root, Consumer<URI> newLinks) {
        this.root = root;
        this.newLinks = newLinks;
    }

    /** Returns the path that all views are under. It ends with a slash. */
    String home() {
        return home;
    }

    /** Returns the link that has not been used yet, making one if need be. */
    synchronized URI link() {
        if (key == null) {
            key = random(24);
        }
        return root.resolve(home + "?key=" + key);
    }

    /** Uses up the key if it is the right one, and returns the cookie to set. */
    synchronized Optional<String> redeem(String given) {
        if (key == null || !isSame(key, given)) {
            return Optional.empty();
        }
        key = null;
        // With Strict, a link clicked in a terminal that is itself a web page would be used up in vain.
        return Optional.of(COOKIE + pass + "; Path=" + home + "; HttpOnly; SameSite=Lax");
    }

    boolean admits(String cookies) {
        return Arrays.stream(cookies.split("[;,]", -1)).anyMatch(cookie -> isSame(COOKIE + pass, cookie.strip()));
    }

    /** Sees that the person has a link that works. At most one is unused, so strangers cannot flood the terminal. */
    synchronized void turnedAway() {
        if (key == null) {
            newLinks.accept(link());
        }
    }

    private static boolean isSame(String secret, String given) {
        return MessageDigest.isEqual(given.getBytes(UTF_8), secret.getBytes(UTF_8));
    }

    private static String random(int bytes) {
        byte[] value = new byte[bytes];
        RANDOM.nextBytes(value);
        return HexFormat.of().formatHex(value);
    }
}
