package dev.repomem.web;

import static org.assertj.core.api.Assertions.assertThat;

import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProseTest {
    private static Element rendered(String markdown) {
        return Jsoup.parseBodyFragment(Prose.of(markdown).html()).body();
    }

    @Test
    void markdownIsRendered() {
        Element body =
                rendered("# Steps\n\n- **Run** `make`, see [this](https://shop.example/a)\n\n|a|b|\n|-|-|\n|1|2|");

        assertThat(body.select("h3, li strong, li code, td").eachText())
                .containsExactly("Steps", "Run", "make", "1", "2");
        assertThat(body.select("a").attr("href")).isEqualTo("https://shop.example/a");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<script>target()</script>",
                "a <img src=x onerror=target()> b",
                "<!-- target -->",
                "[a](javascript:target())",
                "[a](JaVaScRiPt&#58;target())",
                "<javascript:target()>",
                "[a][b]\n\n[b]: data:text/html,target",
                "[a](//shop.example/target)",
                "[a](delete?id=target)",
                "![a](https://shop.example/target.png)"
            })
    void allElseStaysVisibleText(String markdown) {
        Element body = rendered(markdown);

        assertThat(body.select("*").stream().map(Element::tagName)).isSubsetOf("body", "p", "code");
        assertThat(body.text()).contains("target");
    }

    @Test
    void aTextThatIsNestedWithoutEndIsStillShown() {
        assertThat(rendered(">".repeat(50_000) + " deep").text()).endsWith("deep");
    }
}
