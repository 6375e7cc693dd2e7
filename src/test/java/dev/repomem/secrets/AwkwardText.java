package dev.repomem.secrets;

import java.util.stream.Stream;

/** Pieces that make a rule work its hardest when a text is nothing but one of them, over and over. */
final class AwkwardText {
    private AwkwardText() {}

    /** Returns the pieces as templates for {@link FakeValues}. */
    static Stream<String> units() {
        String begin = "-----BEGIN PRIVATE" + " KEY-----";
        return Stream.of(
                "a",
                "A1",
                " ",
                "\"",
                "@",
                "://",
                "a:b@",
                "a://b:c",
                "pw ",
                "pw=",
                "pw:",
                "pw=\"",
                "pw is ",
                "pw,pw.",
                "key=‹alnum 9›",
                "pw=‹password›",
                "pw:‹hex 9›:",
                "pw ‹word› ",
                "pw is ‹word› ",
                "pw pw pw ‹hex 64› ",
                "token(",
                "pw(",
                ":*:a:a:",
                "pw,a¶",
                "a|pw¶-|-¶",
                "key “a1 ",
                "401 ",
                "key to ‹hex 20› ",
                "wifi key ",
                "admin:‹alnum 9› ",
                "use ‹alnum 24› ",
                "<pw>",
                "login(\"a\",",
                "bind(",
                "pw a1 ",
                "pw Abcdefg1 ",
                "pw use Abcd-ef12 ",
                "root / ",
                "a-",
                "pw_",
                "|pw",
                "|pw|¶|--|¶",
                "|pw|¶",
                "sk-",
                "sk-a.",
                "SG.",
                "ey" + "Jaaaaaaaaaaaa.",
                "gh" + "p_",
                "AK" + "IA‹upper 16› ",
                "curl -u ",
                "mysql ",
                "echo | ",
                "Cookie: a=b; ",
                "密码",
                "://hooks.a/b/c",
                "creds a / ",
                "log in as ",
                begin,
                begin + "¶Comment: a¶",
                begin + "¶‹base64 48›¶",
                "+BEGIN PRIVATE" + " KEY ",
                "PuTTY-User" + "-Key-File-2: ");
    }
}
