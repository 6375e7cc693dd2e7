package dev.repomem.secrets;

import dev.repomem.git.Wildcard;
import dev.repomem.system.OneLine;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A repository on some host. Only plain spellings are parsed: where git, ssh or a server could read a URL in another way
 * than we do, it is better not understood at all.
 *
 * @param scheme {@code https}, {@code http}, {@code ssh} or {@code git}
 * @param port with its colon, or empty
 * @param path without a slash at either end
 */
record RemoteUrl(String scheme, String user, String host, String port, String path) {
    private static final int LONGEST = 2000;
    private static final String HOST = "(?<host>[a-z0-9][a-z0-9._-]*|\\[[0-9a-f:]+])";
    private static final String PORT_AND_PATH = "(?<port>(?::\\d{1,5})?)/(?<path>.+)";
    /** Git decodes an ssh URL before it looks for the host, so a percent sign in the user could move that. */
    private static final String LOGIN = "(?:(?<user>\\w[\\w.+-]*)@)?";

    private static final List<Pattern> SPELLINGS = List.of(
            spelling("(?<scheme>https?)://(?:(?<user>[\\w.~%!$&'()*+,;=:-]*)@)?" + HOST + PORT_AND_PATH),
            spelling("(?:git\\+)?(?<scheme>ssh|git)://" + LOGIN + HOST + PORT_AND_PATH),
            spelling("(?<scheme>)" + LOGIN + HOST + "(?<port>):/?(?<path>.+)"));
    private static final Pattern NAME = Pattern.compile("(?!\\.\\.?$)[\\p{L}\\p{N} ._~+-]+");
    private static final Pattern SCHEME = Pattern.compile("(?:[\\w+.-]+::)?[\\w+.-]+://");

    /** Gives nothing for a local path, a remote helper's address, or an odd URL. */
    static Optional<RemoteUrl> parse(String url) {
        return SPELLINGS.stream()
                .map(spelling -> spelling.matcher(url))
                .filter(parts -> url.length() <= LONGEST && parts.matches())
                .findFirst()
                .map(RemoteUrl::of)
                .filter(parsed ->
                        names(parsed.path.replace("%20", " ")).stream().allMatch(NAME.asMatchPredicate()));
    }

    /** Returns any URL as one line, without what could be a user name, password or token. */
    static String shown(String url) {
        Matcher scheme = SCHEME.matcher(url);
        String start = scheme.lookingAt() ? scheme.group() : "";
        String rest = url.substring(start.length());
        Optional<RemoteUrl> parsed = parse(url);
        if (parsed.isPresent()) {
            return start + (rest.startsWith(parsed.get().user + "@") ? rest.substring(rest.indexOf('@') + 1) : rest);
        }
        if (start.isEmpty() && url.matches("(?s)[\\w+.-]+::.*")) {
            return url.substring(0, url.indexOf(':')) + "::…";
        }
        boolean isPath = start.equals("file://") || !url.contains(":");
        if (!isPath) {
            // What is cut is marked, so that an odd URL never looks like a plain one. After a "?" an "@" may belong to
            // a password or to a query, and either side of it be secret.
            rest = rest.matches("(?s).*[?#].*@.*")
                    ? "…"
                    : rest.replaceFirst("(?s)^.*@", "…@").replaceFirst("(?s)[?#].*", "?…");
        }
        return OneLine.of(start + rest, LONGEST);
    }

    boolean isHttp() {
        return scheme.startsWith("http");
    }

    RemoteUrl at(String otherHost) {
        return new RemoteUrl(scheme, user, otherHost, port, path);
    }

    /** Returns the host and port of the web server; the port of ssh says nothing about that. */
    String webHost() {
        return isHttp() && !port.equals(scheme.equals("https") ? ":443" : ":80") ? host + port : host;
    }

    String webRoot() {
        return (isHttp() ? scheme : "https") + "://" + webHost() + "/";
    }

    /** Returns the path as a forge names it, such as {@code acme/shop}. */
    String project() {
        return path.endsWith(".git") ? path.substring(0, path.length() - ".git".length()) : path;
    }

    String name() {
        return webHost() + "/" + project();
    }

    /**
     * Matches {@code host}, {@code host:port} or either with the start of a path. A star is any text within one label of
     * the host or one name of the path; a first label that is only a star is one label or more.
     */
    boolean matches(String pattern) {
        List<String> wanted = names(pattern.strip().replaceFirst("^\\w+://", "").replaceFirst("(\\.git)?/*$", ""));
        String authority = wanted.get(0).toLowerCase(Locale.ROOT);
        String wantedHost = authority.replaceFirst(":\\d+$", "");
        List<String> wantedLabels = List.of(wantedHost.split("\\.", -1));
        List<String> labels = List.of(host.split("\\.", -1));
        int extraLabels = wantedLabels.get(0).equals("*") ? Math.max(0, labels.size() - wantedLabels.size()) : 0;
        return (authority.equals(wantedHost) || authority.equals(wantedHost + port))
                && labels.size() - extraLabels == wantedLabels.size()
                && startsWith(labels.subList(extraLabels, labels.size()), wantedLabels)
                && startsWith(names(project()), wanted.subList(1, wanted.size()));
    }

    @Override
    public String toString() {
        return name();
    }

    private static boolean startsWith(List<String> parts, List<String> patterns) {
        for (int i = 0; i < patterns.size(); i++) {
            if (i == parts.size() || !Wildcard.matches(patterns.get(i), parts.get(i))) {
                return false;
            }
        }
        return true;
    }

    private static RemoteUrl of(Matcher parts) {
        String scheme = parts.group("scheme").toLowerCase(Locale.ROOT);
        String user = parts.group("user");
        return new RemoteUrl(
                scheme.isEmpty() ? "ssh" : scheme,
                user == null ? "" : user,
                parts.group("host").toLowerCase(Locale.ROOT),
                parts.group("port"),
                parts.group("path").replaceFirst("/$", ""));
    }

    private static List<String> names(String path) {
        return List.of(path.split("/", -1));
    }

    private static Pattern spelling(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }
}
