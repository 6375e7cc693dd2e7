package dev.repomem.setup;

import dev.repomem.system.Causes;
import dev.repomem.system.Environment;
import dev.repomem.system.Subprocess;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells whether git is there, and new enough to commit with. */
final class GitVersion {
    private static final int MAJOR = 2;
    private static final int MINOR = 34;
    private static final Pattern NUMBER = Pattern.compile("(\\d{1,4})\\.(\\d{1,4})");
    private static final Duration LIMIT = Duration.ofSeconds(20);
    private static final String INSTALL = "Install git, and put it on the PATH.";

    private GitVersion() {}

    /** An old git is a warning, since entries are still saved and read. */
    static Check check(Environment environment) {
        try {
            Subprocess.Result version = Subprocess.run(environment, List.of("git", "--version"), LIMIT);
            if (!version.succeeded()) {
                return Check.failed("git does not run: " + Causes.of(version), INSTALL);
            }
            return isTooOld(version.text())
                    ? Check.warning(
                            version.text() + " is older than " + MAJOR + "." + MINOR + ", which commits need",
                            "Upgrade git, then run: repomem commit")
                    : Check.ok(version.text() + " is installed");
        } catch (IOException e) {
            return Check.failed(Causes.of(e), INSTALL);
        }
    }

    private static boolean isTooOld(String version) {
        Matcher number = NUMBER.matcher(version);
        if (!number.find()) {
            return false;
        }
        int major = Integer.parseInt(number.group(1));
        return major < MAJOR || (major == MAJOR && Integer.parseInt(number.group(2)) < MINOR);
    }
}
