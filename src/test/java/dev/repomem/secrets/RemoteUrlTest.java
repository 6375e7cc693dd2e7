package dev.repomem.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemoteUrlTest {
    @ParameterizedTest
    @CsvSource({
        "corp.test, https://corp.test/acme/shop.git, true",
        "corp.test, git@CORP.test:acme/shop.git, true",
        "corp.test, ssh://git@corp.test:2222/acme/shop, true",
        "corp.test:8443, https://me:word@corp.test:8443/acme/shop/, true",
        "*.corp.test, https://git.eu.corp.test/shop, true",
        "corp.test/acme, https://corp.test/acme/team/shop, true",
        "https://corp.test/acme/shop.git, git@corp.test:acme/shop, true",
        "corp.test/team-*/, https://corp.test/team-a/My%20Shop, true",
        "corp.test:8443, https://corp.test/acme/shop, false",
        "corp.test, https://corp.test.other.test/acme/shop, false",
        "corp.test*, https://corp.test.other.test/acme/shop, false",
        "corp.test, https://notcorp.test/acme/shop, false",
        "*.corp.test, https://notcorp.test/acme/shop, false",
        "*.corp.test, https://corp.test/acme/shop, false",
        "*.corp.test, https://other.test/a.corp.test/shop, false",
        "corp.test, https://corp.test@other.test/acme/shop, false",
        "corp.test, https://other.test#@corp.test/acme/shop, false",
        "corp.test, https://other.test\\@corp.test/acme/shop, false",
        "corp.test, ssh://other.test%2F@corp.test/acme/shop, false",
        "corp.test, other.test:x@corp.test:acme/shop, false",
        "corp.test, corp.test::other, false",
        "corp.test, corp.test/acme/shop, false",
        "file, file:///srv/shop, false",
        "corp.test/acme, https://corp.test/acme-public/shop, false",
        "corp.test/acme, https://corp.test/acme/../open/shop, false",
        "corp.test/acme, https://corp.test/acme/%2e%2e/open/shop, false",
        "corp.test/acme/shop/more, https://corp.test/acme/shop, false",
        "'', https://corp.test/acme/shop, false"
    })
    void matchesAPatternOnlyByItsRealHostAndPath(String pattern, String url, boolean matches) {
        assertThat(RemoteUrl.parse(url)
                        .filter(parsed -> parsed.matches(pattern))
                        .isPresent())
                .isEqualTo(matches);
    }

    @ParameterizedTest
    @CsvSource({
        "https://me:word@corp.test/a/b.git, https://corp.test/a/b.git",
        "https://word@corp.test/a/b, https://corp.test/a/b",
        "git@corp.test:a/b.git, corp.test:a/b.git",
        "https://me:wo@rd@corp.test/a/b, https://…@corp.test/a/b",
        "https://me:wo/rd@corp.test/a/b, https://…@corp.test/a/b",
        "https://me:123/rd@corp.test/a/b, https://…@corp.test/a/b",
        "https://me:wo#rd@corp.test/a/b, https://…",
        "ssh://me:word@corp.test/a/b, ssh://…@corp.test/a/b",
        "https://corp.test/a/b?token=word, https://corp.test/a/b?…",
        "ext::login word, ext::…",
        "/srv/me@work/shop.git, /srv/me@work/shop.git"
    })
    void isShownWithoutItsPassword(String url, String shown) {
        assertThat(RemoteUrl.shown(url)).isEqualTo(shown);
    }
}
