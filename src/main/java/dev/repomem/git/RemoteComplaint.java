package dev.repomem.git;

import dev.repomem.system.OneLine;
import dev.repomem.system.Subprocess;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Says why a command that reaches a remote failed, without the user name or password in the remote's URL. */
final class RemoteComplaint {
    private static final int LONGEST = 600;
    private static final Pattern LOGIN = Pattern.compile("(?i)https?://(?:[^/@:]*:(?=[^@]))?([^/@:][^/@]*?):?@.*");
    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");

    private RemoteComplaint() {}

    /** Returns one line. The cause is often in the words of ssh or of the server, which come before git's own. */
    static String of(Subprocess.Result failed, String url) {
        String said = failed.errors()
                .lines()
                .filter(line -> !line.startsWith("hint:"))
                .collect(Collectors.joining(" "));
        return OneLine.of(withoutLogin(said, url), LONGEST);
    }

    /** Git leaves the login out of most messages, but a server or a remote helper may repeat it anywhere. */
    private static String withoutLogin(String text, String url) {
        String shown = text.replaceAll("://[^/\\s]*@", "://");
        Matcher login = LOGIN.matcher(url);
        if (!login.matches()) {
            return shown;
        }
        String secret = login.group(1);
        String decoded = ESCAPE.matcher(secret)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
        return shown.replace(secret, "…").replace(decoded, "…");
    }
}
