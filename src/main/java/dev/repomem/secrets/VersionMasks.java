package dev.repomem.secrets;

import dev.repomem.entry.Entry;
import java.util.Collection;
import java.util.List;

/** Masks the versions of one entry together, since a value that one gives away can stand bare in another. */
public final class VersionMasks {
    private final List<Secret> secrets;

    public VersionMasks(Collection<Entry> versions) {
        secrets = versions.stream()
                .flatMap(entry -> Masks.in(Texts.of(entry)).stream())
                .distinct()
                .toList();
    }

    public Entry hide(Entry version) {
        Entry masked = Masks.hide(version);
        return secrets.isEmpty() ? masked : Texts.map(masked, part -> Masks.hide(part, secrets, secret -> true));
    }
}
