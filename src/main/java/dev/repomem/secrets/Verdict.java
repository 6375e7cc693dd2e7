package dev.repomem.secrets;

import java.util.List;

/**
 * Whether a credential may go where a repository's commits go.
 *
 * @param reason a clause such as "github.com/acme/shop is public". Agents read it, so it holds no password, and no hint
 *     of how a person can overrule it
 * @param urls the remotes that were judged, without user names or passwords
 */
public record Verdict(boolean isPrivate, String reason, List<String> urls) {
    public Verdict {
        urls = List.copyOf(urls);
    }
}
