package dev.repomem.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MarkdownTest {
    @Test
    void markupBecomesText() {
        assertThat(Markdown.text("**a** | [b](c)\n<img src=x> `d` & e"))
                .isEqualTo("\\*\\*a\\*\\* \\| \\[b\\](c) &lt;img src=x&gt; \\`d\\` &amp; e");
        assertThat(Markdown.text("Run the tests (all 3), then tag 1.2."))
                .isEqualTo("Run the tests (all 3), then tag 1.2.");
    }

    @Test
    void textStartsNoBlockAndNoQuickAction() {
        assertThat(Stream.of("# a", "- a", "12. a", "/close", "===", "1.2 a").map(Markdown::text))
                .containsExactly("\\# a", "\\- a", "12\\. a", "\\/close", "\\===", "1.2 a");
    }

    @Test
    void whatAForgeWouldLinkIsCode() {
        assertThat(Markdown.text("Ask @team about #12 at https://example.com or www.example.com :tada:"))
                .isEqualTo("Ask `@team` about `#12` at `https://example.com` or `www.example.com` `:tada:`");
    }

    @Test
    void codeCannotEndItsSpanOrItsCell() {
        assertThat(Markdown.code("`a` ``b")).isEqualTo("``` `a` ``b ```");
        assertThat(Markdown.code("a|b||c")).isEqualTo("`a`\\|`b`\\|\\|`c`");
        assertThat(Markdown.code(" \n")).isEmpty();
    }

    @Test
    void aBlockCannotBeClosedAndHidesNothing() {
        assertThat(Markdown.block("diff", "```\n\ta" + (char) 0x202E + "b\n"))
                .isEqualTo("````diff\n```\n\ta<U+202E>b\n````");
    }
}
