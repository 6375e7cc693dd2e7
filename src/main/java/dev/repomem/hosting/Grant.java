package dev.repomem.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.HexFormat;

/**
 * What is kept of a token: never the token itself.
 *
 * @param name what the operator calls it; no two tokens share one
 * @param hash the token's SHA-256. A token is 256 random bits, so a salt or a slow hash would add nothing
 */
public record Grant(String name, String hash, Instant created, Caller caller) {
    static String hashOf(String token) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }
}
