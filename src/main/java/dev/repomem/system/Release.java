package dev.repomem.system;

import java.util.Objects;

/** Which release of repomem is running. */
public final class Release {
    private Release() {}

    public static String version() {
        return Objects.requireNonNullElse(Release.class.getPackage().getImplementationVersion(), "unpackaged");
    }
}
