package dev.repomem.system;

/** FNV-1a, for hooks: loading the platform's digests would cost one more than all its other work. */
public final class Fnv {
    private Fnv() {}

    public static long of(String text) {
        long hash = 0xcbf29ce484222325L;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
        }
        return hash;
    }

    public static String hex(String text) {
        return Long.toHexString(of(text));
    }
}
