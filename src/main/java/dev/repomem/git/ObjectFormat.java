package dev.repomem.git;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** How a repository names its objects. JGit's own SHA-1 is avoided, since loading it reads the user's settings. */
enum ObjectFormat {
    SHA1("SHA-1", 40),
    SHA256("SHA-256", 64);

    private final String algorithm;
    private final int idLength;

    ObjectFormat(String algorithm, int idLength) {
        this.algorithm = algorithm;
        this.idLength = idLength;
    }

    /** Tells whether text is a whole object id, and so safe to give to git where an option or a ref could stand. */
    static boolean isId(String text) {
        return (text.length() == SHA1.idLength || text.length() == SHA256.idLength)
                && text.chars().allMatch(HexFormat::isHexDigit);
    }

    String idOf(String type, byte[] content) {
        MessageDigest digest = newDigest();
        digest.update((type + " " + content.length + "\0").getBytes(US_ASCII));
        return HexFormat.of().formatHex(digest.digest(content));
    }

    /** Returns the id by which git means "no object". */
    String noId() {
        return "0".repeat(idLength);
    }

    MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java has " + algorithm, e);
        }
    }
}
