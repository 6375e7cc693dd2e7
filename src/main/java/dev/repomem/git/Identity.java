package dev.repomem.git;

import dev.repomem.git.CommitResult.Reason;
import dev.repomem.system.Subprocess;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An author or committer, with their time zone in git's spelling, such as {@code +0100}. */
record Identity(String name, String email, String zone) {
    private static final Pattern LINE = Pattern.compile("([^<]*) <([^>]*)> -?\\d+ ([+-]\\d{4})");

    /** Reads the answer of {@code git var}. */
    static Identity of(Subprocess.Result answer) throws Deferral {
        Matcher line = LINE.matcher(answer.text());
        if (!line.matches()) {
            throw new Deferral(Reason.NO_IDENTITY, "git does not know who you are (set user.name and user.email)");
        }
        return new Identity(line.group(1), line.group(2), line.group(3));
    }

    ZoneOffset offset() {
        return ZoneOffset.of(zone);
    }

    String date(Instant time) {
        return "@" + time.getEpochSecond() + " " + zone;
    }
}
