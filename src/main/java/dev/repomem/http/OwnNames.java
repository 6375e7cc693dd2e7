package dev.repomem.http;

import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names by which the server may be reached: loopback's, the address that a client connected to, and any given. */
public final class OwnNames {
    private static final String IPV6 = "\\[[0-9a-f]{0,4}:[0-9a-f:.]{1,44}]";
    private static final String NAME = "[a-z0-9_.-]{1,253}|" + IPV6;
    private static final Pattern AUTHORITY = Pattern.compile("(" + NAME + ")(?::(\\d{1,5}))?");
    private static final Pattern ORIGIN = Pattern.compile("https?://" + AUTHORITY.pattern());

    private final Set<String> names = new HashSet<>(List.of("localhost", "127.0.0.1", "[::1]"));

    /** Refuses a name that is not a bare host name or address. */
    public OwnNames(List<String> others) {
        for (String other : others) {
            if (!lower(other).matches(NAME)) {
                throw new UserError("'" + OneLine.of(other, 80) + "' is not a host name")
                        .withHint("Give it without scheme, port or wildcard, as in memory.example.com.");
            }
            names.add(lower(other));
        }
    }

    /** The port does not count, since a proxy or a tunnel has its own. */
    boolean allowsHost(String host, String connectedAddress) {
        Matcher parts = AUTHORITY.matcher(lower(host));
        return parts.matches() && isOwn(parts.group(1), connectedAddress);
    }

    /** Here the port counts: a page that another program serves on this machine is a stranger too. */
    boolean allowsOrigin(String origin, String host, String connectedAddress) {
        Matcher from = ORIGIN.matcher(lower(origin));
        Matcher to = AUTHORITY.matcher(lower(host));
        return from.matches()
                && to.matches()
                && isOwn(from.group(1), connectedAddress)
                && Objects.equals(from.group(2), to.group(2));
    }

    private boolean isOwn(String name, String connectedAddress) {
        return names.contains(name) || name.equals(connectedAddress) || isSameIpv6(name, connectedAddress);
    }

    /** Clients shorten such an address, and Java does not. One in brackets is never looked up. */
    private static boolean isSameIpv6(String name, String address) {
        try {
            return name.matches(IPV6)
                    && address.startsWith("[")
                    && InetAddress.getByName(name).equals(InetAddress.getByName(address));
        } catch (UnknownHostException malformed) {
            return false;
        }
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
